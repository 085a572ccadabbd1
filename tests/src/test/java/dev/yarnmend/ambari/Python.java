package dev.yarnmend.ambari;

import dev.yarnmend.harness.Child;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Ambari 2 runs scripts on Python 2.7, and Ambari 3 on Python 3. */
enum Python {
  TWO,
  THREE;

  String executable() {
    return this == TWO ? Outside.tool("PYTHON2").toString() : "python3";
  }

  /** In the C locale and without JAVA_HOME, as an agent that init has started. */
  Result run(Map<String, String> variables, Object... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(executable(), "-B"), Stream.of(arguments).map(String::valueOf))
                .toList());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder
        .environment()
        .put("PYTHONPATH", Project.ROOT.resolve("tests/src/test/resources/ambari").toString());
    builder.environment().putAll(variables);
    return Child.start(builder).finish();
  }
}
