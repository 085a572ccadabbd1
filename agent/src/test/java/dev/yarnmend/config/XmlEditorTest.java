package dev.yarnmend.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class XmlEditorTest {
  private static String edit(String xml, String key, String value) {
    TreeEditor editor = new TreeEditor(HadoopDefaults.of(Version.parse("3.4.3")));
    editor.set(
        ConfigTree.of(XmlDocument.parse(Path.of("a.xml"), SourceText.of(xml), Dialect.STREAM_3)),
        key,
        value);
    return editor.editors().iterator().next().result().source().text();
  }

  private static String around(String value) {
    return "<configuration><property><name>a</name><value>"
        + value
        + "</value></property></configuration>";
  }

  @Test
  void commentsEntitiesAndCdataInsideTheValueSurvive() {
    assertThat(edit(around("/a/*.jar,<!-- why -->&#47;b"), "a", "/a/*,/b"))
        .isEqualTo(around("/a/*,<!-- why -->&#47;b"));
    assertThat(edit(around("<![CDATA[a<CPS>b]]>"), "a", "a<CPS>b<CPS>c"))
        .isEqualTo(around("<![CDATA[a<CPS>b<CPS>c]]>"));
  }

  @Test
  void newPropertyIsLaidOutLikeTheLastOne() {
    String last = "\t<property>\r\n\t\t<name>a</name>\r\n\t\t<value>1</value>\r\n\t</property>\r\n";
    assertThat(edit("<configuration>\r\n" + last + "</configuration>", "b", "1"))
        .isEqualTo("<configuration>\r\n" + last + last.replace(">a<", ">b<") + "</configuration>");
  }

  @Test
  void ofDuplicatesTheOneInForceIsEdited() {
    String file =
        "<configuration><property name='a' value='%s' final='%s'/><property name='a'"
            + " value='%s'/></configuration>";
    assertThat(edit(file.formatted(1, false, 2), "a", "new"))
        .isEqualTo(file.formatted(1, false, "new"));
    assertThat(edit(file.formatted(1, true, 2), "a", "new"))
        .isEqualTo(file.formatted("new", true, 2));
  }

  @Test
  void characterThatXmlCannotHoldIsRefused() {
    assertThatThrownBy(() -> edit(around("1"), "a", "bell\u0007"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("U+0007");
  }
}
