package dev.yarnmend.testing;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Configuration files in every form that Hadoop accepts, from a seed. */
public final class RandomXml {
  /** Few, so that they collide. The last two are one key, under its old and its current name. */
  public static final List<String> KEYS =
      List.of("a", "b", "c.d", "e", "fs.default.name", "fs.defaultFS");

  private static final String[] TEXTS = {
    "x",
    "1,2",
    " ",
    "\n  y\n",
    "${a}",
    "${b}",
    "${c.d}",
    "${nobody}",
    "${${e}}",
    "e",
    "{{TOKEN}}",
    "&lt;CPS&gt;",
    "&amp;",
    "&#233;",
    "\u00e9",
    "&word;",
    "<!-- remark -->",
    "<![CDATA[<z> & ]]>",
    "$(x) 'q' \"r\"",
    "]]",
    "\t"
  };
  private static final String[] VALUES = {
    "plain",
    " ",
    "a<b>&c",
    "'\"",
    "]]>",
    "\u65e5\u672c \uD83D\uDE00",
    "line\nbreak",
    "cr\rlf\r\n",
    "\ttab ",
    "{{TOKEN}}",
    "${a}",
    "x,1,2",
    "&word;",
    "<!-- no remark -->"
  };

  private final Random random;

  public RandomXml(long seed) {
    random = new Random(seed);
  }

  /** The bytes of {@code top.xml}, and of {@code more.xml}, which it may include. */
  public Map<String, byte[]> files() {
    return Map.of("top.xml", document(true), "more.xml", document(false));
  }

  /** Some keys with new values; null removes the key. */
  public Map<String, String> edits() {
    Map<String, String> edits = new LinkedHashMap<>();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      edits.put(
          pick("a", "b", "c.d", "new.key", "fs.defaultFS"),
          chance(5) ? null : pick(VALUES) + (chance(2) ? pick(VALUES) : ""));
    }
    return edits;
  }

  private byte[] document(boolean top) {
    String encoding = pick("UTF-8", "UTF-8", "UTF-8", "ISO-8859-1", "UTF-16", "GBK");
    String gap = pick("\n  ", "\n\t", "");
    StringBuilder body = new StringBuilder();
    for (int count = random.nextInt(7); count > 0; count--) {
      body.append(gap).append(top && chance(6) ? include() : element(gap));
    }
    String root = "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\"";
    String text =
        (encoding.equals("UTF-8") && chance(4) ? "\uFEFF" : "")
            + "<?xml version=\"1.0\" encoding=\""
            + encoding
            + "\"?>\n<!DOCTYPE configuration [<!ENTITY word \"w\">]>\n<!-- <property> -->\n"
            + (body.isEmpty() && chance(2)
                ? root + "/>"
                : root + ">" + body + (gap.isEmpty() ? "" : "\n") + "</configuration>")
            + pick("\n", "");
    return text.replace("\n", pick("\n", "\n", "\r\n")).getBytes(Charset.forName(encoding));
  }

  private String include() {
    return chance(3)
        ? "<xi:include href=\"absent.xml\"><xi:fallback>"
            + pick("", property(""))
            + "</xi:fallback></xi:include>"
        : "<xi:include href=\"more.xml\"/>";
  }

  private String element(String gap) {
    return switch (random.nextInt(14)) {
      case 0 ->
          "<property name=\""
              + key()
              + "\" value='"
              + pick("v", "${a}", "&amp;\"", " ", "")
              + "'"
              + pick("", " final=\"true\"")
              + "/>";
      case 1 -> "<configuration>" + property(gap) + "</configuration>";
      case 2 -> "<!-- " + pick("old", "<property><name>a</name></property>") + " -->";
      case 3 -> "<propery><name>" + key() + "</name><value>misspelt</value></propery>";
      default -> property(gap);
    };
  }

  private String property(String gap) {
    List<String> fields =
        new ArrayList<>(List.of("<name>" + pick("", "", " ") + key() + "</name>"));
    for (int count = chance(8) ? random.nextInt(3) : 1; count > 0; count--) {
      fields.add(
          chance(8)
              ? pick("<value/>", "<value></value>")
              : "<value>"
                  + pick(TEXTS)
                  + (chance(2) ? pick(TEXTS) + pick(TEXTS) : "")
                  + "</value>");
    }
    if (chance(5)) {
      fields.add("<final>" + pick("true", "true", "false", " true") + "</final>");
    }
    if (chance(4)) {
      fields.add("<description>a <b>bold</b> word</description>");
    }
    if (chance(3)) {
      Collections.shuffle(fields, random);
    }
    String inner = gap.isEmpty() ? "" : gap + "  ";
    return "<property>" + inner + String.join(inner, fields) + gap + "</property>";
  }

  private String key() {
    return KEYS.get(random.nextInt(KEYS.size()));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
