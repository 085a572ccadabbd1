package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.rules.Example;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServedValuesTest {
  private static final String KEY = "yarn.application.classpath";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # before     | wanted                | served               | live
          /old         | /new                  | /new                 | true
          /old         | /new                  | /old                 | false
          /old         | /new                  | /third               | false
                       | /new                  |                      | false
          /old         | {{home}}/conf,/x      | /usr/hdp/conf,/x     | true
          /old         | {{home}}/conf,/x      | /usr/hdp/conf,/y     | false
          /old         | /a/${v}/b/${w}        | /a/1/b/2             | true
          /old         | /a/${v}/b/${w}        | /a/1/c/2             | false
          /a           | /a,/b                 | /a,/b,/from-the-hook | true
          /a,/b,/gone  | /a,/b                 | /a,/b,/gone          | false
          '/a, /b'     | /a,/b                 | '/a, /b'             | false
          {{h}}/a,/b   | {{h}}/a               | /usr/a,/b            | false
          /old         |                       | /vendor-default      | true
          /old         |                       | /old                 | false
          /old         | /new                  | [hidden]             | true
          """)
  void tellsTheNewValueFromAnyOther(String before, String wanted, String served, boolean live) {
    Example example = wanted == null ? Example.of("yarn.other", "x") : Example.of(KEY, wanted);
    View view = Checks.read(example).cluster().views(Role.NODEMANAGER).get(0);
    Edit edit = Edit.of(ConfigFile.YARN_SITE, KEY, Set.of(Role.NODEMANAGER), null, before, wanted);

    assertThat(ServedValues.isLive(view, edit, served)).isEqualTo(live);
  }
}
