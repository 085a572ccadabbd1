package dev.yarnmend.config;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Why a command cannot do its job, worded for the operator. It is printed without a stack trace.
 */
public class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What stands in the way, for callers that must choose between giving up and trying again. */
  public enum Kind {
    /** A flag, setting, file or reply is not what it should be. */
    INVALID_INPUT,
    /** The account lacks a right, or its login failed. */
    DENIED,
    /** Someone else is at work, or has changed what this command relies on. */
    CONFLICT,
    /** A server, program or disk did not do its part. It may later. */
    UNAVAILABLE,
    /** The change could do harm, and has no consent. */
    UNSAFE,
    /** One of our own stored files is damaged, or comes from a later release. */
    CORRUPT_STATE
  }

  private final Kind failureKind;

  /** For invalid input. */
  public Refusal(String message) {
    this(Kind.INVALID_INPUT, message);
  }

  public Refusal(Kind kind, String message) {
    super(message);
    this.failureKind = kind;
  }

  /** It has the kind of its cause. */
  public Refusal(String message, Throwable cause) {
    this(kindOf(cause), message, cause);
  }

  public Refusal(Kind kind, String message, Throwable cause) {
    super(message, cause);
    this.failureKind = kind;
  }

  public static Refusal denied(String message) {
    return new Refusal(Kind.DENIED, message);
  }

  public static Refusal conflict(String message) {
    return new Refusal(Kind.CONFLICT, message);
  }

  public static Refusal unavailable(String message) {
    return new Refusal(Kind.UNAVAILABLE, message);
  }

  public static Refusal unsafe(String message) {
    return new Refusal(Kind.UNSAFE, message);
  }

  private static Kind kindOf(Throwable cause) {
    if (cause instanceof Refusal) {
      return ((Refusal) cause).failureKind;
    }
    if (cause instanceof AccessDeniedException) {
      return Kind.DENIED;
    }
    return cause instanceof IOException && !(cause instanceof NoSuchFileException)
        ? Kind.UNAVAILABLE
        : Kind.INVALID_INPUT;
  }

  /** It is not called {@code kind}, since {@link ReadFailure} has a method of that name. */
  public final Kind failureKind() {
    return failureKind;
  }

  /** A failed file operation, such as {@code of("read " + path, e)}. */
  public static Refusal of(String action, IOException failure) {
    return new Refusal("cannot " + action + ": " + causeOf(failure), failure);
  }

  /** For a file that the operator named: it will be no more readable later. */
  public static Refusal unreadable(Path file, IOException failure) {
    Kind kind = failure instanceof AccessDeniedException ? Kind.DENIED : Kind.INVALID_INPUT;
    return new Refusal(kind, "cannot read " + file + ": " + causeOf(failure), failure);
  }

  /** The cause in the operating system's words; Java's own message is often only the path. */
  public static String causeOf(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return failure.getMessage() + " is in the way";
    }
    String reason =
        failure instanceof FileSystemException
            ? ((FileSystemException) failure).getReason()
            : failure.getMessage();
    return reason == null ? failure.getClass().getSimpleName() : reason;
  }

  /** The message, which is never null. */
  public String reason() {
    return String.valueOf(getMessage());
  }
}
