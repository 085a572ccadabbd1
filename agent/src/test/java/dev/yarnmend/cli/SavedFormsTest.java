package dev.yarnmend.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A file as people really save it gives the same findings as a clean one, and a fix keeps its form.
 */
class SavedFormsTest extends CommandCase {
  private static final String CLEAN =
      "<configuration>\n  <!-- caf\u00e9 -->\n  <property>\n    <name>"
          + WHITELIST
          + "</name>\n    <value>%s</value>\n  </property>\n</configuration>\n";

  static Stream<Arguments> forms() {
    return Stream.of(
        Arguments.of("UTF-8", "\uFEFF" + CLEAN),
        Arguments.of("UTF-8", CLEAN.replace("\n", "\r\n")),
        Arguments.of("UTF-8", CLEAN.replace("\n", "\r")),
        Arguments.of("UTF-8", CLEAN.replace("  ", "\t")),
        Arguments.of("UTF-8", CLEAN.replace("\n", "")),
        Arguments.of("UTF-8", CLEAN.replace("%s", "<![CDATA[%s]]>")),
        Arguments.of("UTF-8", CLEAN.replace("%s", "%s<!-- \uD83D\uDE00 -->")),
        Arguments.of(
            "UTF-8",
            "<!DOCTYPE configuration [<!ENTITY more ',SITE'>]>" + CLEAN.replace("%s", "%s&more;")),
        Arguments.of(
            "UTF-8",
            "<configuration><property value='%s' name='" + WHITELIST + "'/></configuration>"),
        Arguments.of("UTF-16LE", "\uFEFF" + CLEAN),
        Arguments.of("UTF-16BE", "\uFEFF<?xml version='1.0' encoding='UTF-16'?>" + CLEAN),
        Arguments.of("ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>" + CLEAN),
        Arguments.of("GBK", "<?xml version='1.0' encoding='GBK'?><!-- \u914d\u7f6e -->" + CLEAN));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void formSurvivesFixAndUndo(String encoding, String form) throws IOException {
    Files.write(yarnSite, form.formatted(PADDED).getBytes(encoding));
    assertThat(run("check", "--format", "json").rules()).containsExactly("whitelist-entry-padded");
    run("fix");
    assertThat(yarnSite).hasBinaryContent(form.formatted(MENDED).getBytes(encoding));
    run("undo");
    assertThat(yarnSite).hasBinaryContent(form.formatted(PADDED).getBytes(encoding));
  }

  @Test
  void undeclaredLatin1IsNamed() throws IOException {
    Files.write(yarnSite, CLEAN.getBytes(ISO_8859_1));
    assertThat(run("check").out()).contains("error[xml-malformed]", "not UTF-8", "yarn-site.xml:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "ISO-8859-1"})
  void settingsFileIsReadInAnyUnicodeEncodingOrItsEncodingIsNamed(String encoding)
      throws IOException {
    Path settings =
        Files.write(
            dir.resolve("settings"),
            "# caf\u00e9\r\n\tset=yarn-site:a.b=c \r\n".getBytes(encoding));
    if (encoding.startsWith("ISO")) {
      assertRefused(() -> run("fix", "--settings", settings), "settings:1", "not UTF-8");
    } else {
      run("fix", "--settings", settings);
      assertThat(Folders.read(yarnSite)).contains("<value>c</value>");
    }
  }
}
