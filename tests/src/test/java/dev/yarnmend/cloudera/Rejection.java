package dev.yarnmend.cloudera;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.Json;

/** An error reply of the stand-in. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  Rejection(int status, String message) {
    super(message);
    this.status = status;
  }

  JsonNode body() {
    return Json.object().put("message", getMessage());
  }
}
