package dev.yarnmend.connector;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.yarnmend.Internal;
import dev.yarnmend.config.Json;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes the blanks from around the names and versions in a blueprint, template or export. */
@Internal
public final class Exports {
  private static final String BLANK = "[\\p{javaWhitespace}\\p{Z}]";
  private static final Pattern OUTER_BLANKS =
      Pattern.compile("^" + BLANK + "+|(?<!" + BLANK + ")" + BLANK + "++\\z");

  private Exports() {}

  /**
   * A copy with every text and field name trimmed, except inside the fields named {@code values}: a
   * blank in a configuration value can mean something, such as an ACL for nobody.
   */
  public static JsonNode trimmed(JsonNode json, String values) {
    if (json.isArray()) {
      ArrayNode copy = Json.object().arrayNode();
      json.forEach(item -> copy.add(trimmed(item, values)));
      return copy;
    }
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> field : json.properties()) {
        String name = trimmed(field.getKey());
        copy.set(name, name.equals(values) ? field.getValue() : trimmed(field.getValue(), values));
      }
      return copy;
    }
    return json.isTextual() ? TextNode.valueOf(trimmed(json.asText())) : json;
  }

  /** Text that was pasted from a web page may have no-break spaces, which count too. */
  public static String trimmed(String name) {
    return OUTER_BLANKS.matcher(name).replaceAll("");
  }
}
