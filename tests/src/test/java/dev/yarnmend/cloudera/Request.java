package dev.yarnmend.cloudera;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One call of the API. The path is still encoded, and lacks {@code /api/vN}. */
public record Request(String method, String path, Map<String, String> query, JsonNode body) {
  static Request of(String method, String url, JsonNode body) {
    String[] parts = url.replaceFirst("^/api/v\\d+", "").split("\\?", 2);
    Map<String, String> query = new LinkedHashMap<>();
    for (String pair : parts.length == 1 ? new String[0] : parts[1].split("&")) {
      String[] halves = pair.split("=", 2);
      query.put(halves[0], URLDecoder.decode(halves[1], UTF_8));
    }
    return new Request(method, parts[0], query, body);
  }

  List<String> segments() {
    return Arrays.stream(path.substring(1).split("/"))
        .map(segment -> URLDecoder.decode(segment, UTF_8))
        .toList();
  }

  String view() {
    return query.getOrDefault("view", "summary").toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
