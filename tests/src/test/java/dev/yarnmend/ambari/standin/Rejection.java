package dev.yarnmend.ambari.standin;

/** An error reply. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  Rejection(int status, String message) {
    super(message);
    this.status = status;
  }
}
