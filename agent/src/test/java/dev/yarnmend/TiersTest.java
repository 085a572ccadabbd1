package dev.yarnmend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Maven picks test classes by name and says nothing of the rest, so the names are checked here. */
class TiersTest {
  private static final Pattern TEST =
      Pattern.compile(
          "(?m)^\\s*@(Test|ParameterizedTest|RepeatedTest|TestFactory|Property|Example)\\b");
  private static final Pattern ABSTRACT = Pattern.compile("(?m)^(public )?abstract class ");
  private static final Pattern TAG = Pattern.compile("@Tag\\(\"(.*)\"\\)");

  @ParameterizedTest
  @CsvSource({"agent, Test.java, slow", "tests, IT.java, daemons"})
  void everyTestClassIsRunAndEveryTagIsATiers(String module, String suffix, String tag) {
    Map<String, String> sources = Folders.content(Project.ROOT.resolve(module + "/src/test/java"));
    List<String> testClasses =
        sources.keySet().stream()
            .filter(name -> TEST.matcher(sources.get(name)).find())
            .filter(name -> !ABSTRACT.matcher(sources.get(name)).find())
            .toList();

    assertThat(testClasses).isNotEmpty().allMatch(name -> name.endsWith(suffix));
    assertThat(
            sources.values().stream()
                .flatMap(text -> TAG.matcher(text).results())
                .map(found -> found.group(1)))
        .containsOnly(tag);
  }
}
