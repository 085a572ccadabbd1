package dev.yarnmend.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellScriptTest {
  private static List<String> read(String text) {
    return ShellScript.read("env.sh", text).stream()
        .map(
            variable ->
                variable.line
                    + (variable.conditional ? "?" : " ")
                    + variable.name
                    + "="
                    + variable.value)
        .toList();
  }

  @Test
  void quotesContinuationsAndCommentsAreRead() {
    assertThat(
            read(
                """
                # A=comment
                export A="one \\
                two" B='$x "y"' # C=comment
                C+=" more"; D=$(echo "a b" | tr a c)${E:-"f g"}
                F=only-for-this program G=argument
                """
                    .replace("\n", "\r\n")))
        .containsExactly(
            "2 A=one two",
            "3 B=$x \"y\"",
            "4 C=${C} more",
            "4 D=$(echo \"a b\" | tr a c)${E:-\"f g\"}");
  }

  @Test
  void conditionsFunctionsAndTemplateBlocksAreMarked() {
    assertThat(
            read(
                """
                if [ -z "$A" ]; then A=1; else A=2; fi
                [ -d /x ] &&
                  B=1
                case $x in y) C=1 ;; esac
                f() { D=1; }
                function g { E=1; }
                {% if secure %}
                F={{ value | default('x') }}
                {% endif %}
                G=1
                """))
        .containsExactly(
            "1?A=1",
            "1?A=2",
            "3?B=1",
            "4?C=1",
            "5?D=1",
            "6?E=1",
            "8?F={{ value | default('x') }}",
            "10 G=1");
  }

  @Test
  void hereDocumentIsNoScript() {
    assertThat(read("cat << 'END'\nA=it's text\nEND\nB=1\n")).containsExactly("4 B=1");
  }

  @Test
  void valveWithoutQuotesKeepsItsOptions() {
    assertThat(read("YARN_OPTS=-Xmx1g -Da=b\n")).containsExactly("1 YARN_OPTS=-Xmx1g -Da=b");
  }

  @Test
  void commandIsNeverRun(@TempDir Path dir) {
    Folders.write(
        dir,
        new Example()
            .file(
                "hadoop-env.sh",
                "touch %1$s/ran\nexport HADOOP_OPTS=$(touch %1$s/ran)`touch %1$s/ran`\n"
                    .formatted(dir)));

    assertThat(Result.yarnmend("check", dir, "--java", "8", "--on-host").status()).isLessThan(2);
    assertThat(dir.resolve("ran")).doesNotExist();
  }

  @Provide
  Arbitrary<String> scripts() {
    Arbitrary<String> syntax =
        Arbitraries.of(
            "A=", "B+=", "export ", "$A", "${B", "$(", "{{", "{%", "%}", "{", "}", "(", ")", "\"",
            "'", "`", "\\", "\n", "\r\n", " ", "\t", "#", ";", "&&", "|", "<<", "<<-", "if ", "fi ",
            "case ", "-x", "=");
    return Arbitraries.frequencyOf(
            Tuple.of(9, syntax), Tuple.of(1, Arbitraries.strings().ofMaxLength(3)))
        .list()
        .ofMaxSize(60)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 5000, seed = "7")
  void anyTextIsReadToItsEndWithoutACrash(@ForAll("scripts") String text) {
    List<ShellScript.Variable> variables = ShellScript.read("env.sh", text);

    assertThat(variables)
        .allSatisfy(
            variable -> {
              assertThat(variable.name).matches("[A-Za-z_]\\w*");
              assertThat(variable.line).isBetween(1, text.split("\n", -1).length);
            });
    assertThat(variables).containsAll(EnvScripts.behind(variables, List.of("A", "B"), false));
  }
}
