package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.ContainerEnvironment;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * After the safe fixes, a real JVM finds each class and resource where it found it before. The
 * classpath reaches it as it reaches a container: through Hadoop's Configuration and bash.
 */
class ClasspathSafetyIT {
  private static final long SEED = Long.getLong("safety.seed", 12);
  private static final int CASES = Integer.getInteger("safety.cases", 72);
  private static final int FOLDERS = 6;

  /** Each folder has a few of these, so that most names have several providers. */
  private static final List<String> NAMES =
      List.of(
          "a/A.class",
          "a/B.class",
          "b/C.class",
          "b/D.class",
          "c/E.class",
          "site.xml",
          "log.properties");

  /** Ways to write a folder of jars, at {@code @}, whose variable is {@code LIB#}. */
  private static final List<String> SOUND =
      List.of("@/*", "@/*", "@/*", "@/lib.jar", "\"@/*\"", "$LIB#/*", "{{LIB#}}/*");

  /** Faults, and what works though it looks like one. The scratch folder is {@code ^}. */
  private static final List<String> ODD =
      List.of(
          "@",
          "@/*.jar",
          "@/*.*",
          "'@/*'",
          "'@/*.jar'",
          "%LIB#%/*",
          "\u00a0@/*",
          "@/*\u200b",
          "$HADOOP_CONF_DIR/*",
          "^/hadoop/conf/*",
          "$LIST",
          "'$LIST'",
          "^/odd;name/*",
          "$UNLISTED/*",
          "@/*;^/lib0/*",
          "@/* ^/lib1/*",
          "@/*\n  ^/lib2/*",
          "@/*: ^/lib3/*");

  private static final List<String> SEPARATORS = List.of(",", ",", ",\n  ", ", ", ":", "<CPS>");

  @TempDir Path dir;
  private final Map<String, String> variables = new HashMap<>();
  private Random random;

  /** Prints where the JVM finds each name. */
  public static final class Probe {
    public static void main(String[] names) {
      for (String name : names) {
        URL found = ClassLoader.getSystemResource(name);
        if (found != null) {
          System.out.println(String.join(" ", name, found.toString()));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingResolvesDifferentlyAfterSafeFixes(boolean onHost) throws IOException {
    random = new Random(SEED + (onHost ? 1 : 0));
    buildFolders();
    Set<String> applied = new TreeSet<>();
    int gained = 0;
    for (int i = 0; i < CASES; i++) {
      Path conf = Folders.write(dir.resolve("case" + i), generate(i));
      Map<String, String> files = Folders.content(conf);
      Configuration old = read(conf);
      Set<String> offered = safeFixesLeftBy("check", conf, onHost);
      offered.removeAll(safeFixesLeftBy("fix", conf, onHost));
      applied.addAll(offered);
      if (Folders.content(conf).equals(files)) {
        continue;
      }
      List<String> before = resolve(old);
      List<String> after = resolve(read(conf));
      assertThat(after)
          .as("seed %d, case %d: %s became %s", SEED, i, files, Folders.content(conf))
          .containsAll(before);
      gained += after.size() > before.size() ? 1 : 0;
    }
    // Fixes that never apply, or never help, would satisfy the property too.
    assertThat(gained).as("cases in which more resolves").isGreaterThan(CASES / 10);
    assertThat(applied)
        .contains(
            "classpath-wildcard-pattern",
            "classpath-entry-quoted",
            "classpath-separator-wrong",
            "classpath-syntax-foreign",
            "classpath-conf-dir-starred",
            "classpath-variable-not-whitelisted");
  }

  private Set<String> safeFixesLeftBy(String command, Path conf, boolean onHost) {
    List<Object> words =
        new ArrayList<>(
            List.of(
                command,
                conf,
                "--hadoop",
                "3.4.3",
                "--format",
                "json",
                "--state-dir",
                dir.resolve("state")));
    words.addAll(onHost ? List.of("--on-host") : List.of());
    Result result = Result.of(variables, words.toArray());
    assertThat(result.status()).as(result.toString()).isLessThan(2);
    Set<String> rules = new TreeSet<>();
    for (var finding : result.json().path("findings")) {
      if (finding.at("/fix/safety").asText().equals("safe")) {
        rules.add(finding.path("rule").asText());
      }
    }
    return rules;
  }

  private void buildFolders() throws IOException {
    for (int i = 0; i < FOLDERS; i++) {
      jar(dir.resolve("lib" + i), NAMES.get(i), pick(NAMES), pick(NAMES));
      variables.put("LIB" + i, dir.resolve("lib" + i).toString());
    }
    Path conf = dir.resolve("hadoop/conf");
    jar(conf, "site.xml", pick(NAMES));
    Folders.write(conf.resolve("site.xml"), "");
    Folders.write(conf.resolve("log.properties"), "");
    jar(dir.resolve("odd;name"), pick(NAMES), pick(NAMES));
    variables.put("HADOOP_CONF_DIR", conf.toString());
    variables.put("UNLISTED", dir + "/lib5");
    variables.put("LIST", dir + "/lib0/*:" + dir + "/lib1/*:" + dir + "/lib2/*");
  }

  private static void jar(Path folder, String... names) throws IOException {
    Files.createDirectories(folder);
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("lib.jar")))) {
      for (String name : new TreeSet<>(List.of(names))) {
        jar.putNextEntry(new ZipEntry(name));
      }
    }
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Example generate(int number) {
    StringBuilder whitelist =
        new StringBuilder("JAVA_HOME,HADOOP_HOME,PATH,LANG,TZ,HADOOP_CONF_DIR,LIST");
    for (int i = 0; i < FOLDERS; i++) {
      whitelist.append(pick(List.of(",LIB#", ",LIB#", ",LIB#", ", LIB#")).replace("#", "" + i));
    }
    Example example = Example.of(ContainerEnvironment.WHITELIST, whitelist.toString());
    String yarn = classpath(2 + random.nextInt(3), ODD.get(number % ODD.size()));
    switch (random.nextInt(10)) {
      case 0, 1 -> example.with(Classpath.MAPREDUCE, classpath(2, pick(ODD)));
      case 2 -> yarn = "${site.jars}," + yarn;
      case 3 -> yarn += ",${site.jars}";
      case 4 -> yarn = yarn.replace("\"", "") + "\"";
      case 5 -> yarn += ",$UNLISTED/*";
      default -> {}
    }
    return example
        .with(Classpath.YARN, yarn)
        .in("yarn-site.xml", "site.jars", classpath(2, pick(ODD)).replace("\"", ""));
  }

  /** One entry is the given one, and any other may be odd too. */
  private String classpath(int entries, String planted) {
    int place = random.nextInt(entries);
    StringBuilder value = new StringBuilder();
    for (int i = 0; i < entries; i++) {
      String form = i == place ? planted : pick(random.nextInt(5) == 0 ? ODD : SOUND);
      value.append(i == 0 ? "" : pick(SEPARATORS));
      value.append(
          form.replace("@", "^/lib#")
              .replace("#", "" + random.nextInt(FOLDERS))
              .replace("^", dir.toString()));
    }
    return value.toString();
  }

  private static Configuration read(Path conf) throws IOException {
    Configuration files = new Configuration(false);
    for (String name : Folders.content(conf).keySet()) {
      files.addResource(conf.resolve(name).toUri().toURL());
    }
    // Configuration reads lazily, and the files are about to change.
    assertThat(files.size()).isPositive();
    return files;
  }

  /** Nothing resolves where the launch script fails. */
  private List<String> resolve(Configuration files) {
    String classpath =
        Stream.of(Classpath.YARN, Classpath.MAPREDUCE)
            .flatMap(key -> files.getStringCollection(key).stream())
            .map(String::trim)
            .collect(Collectors.joining(":"))
            .replace("<CPS>", ":")
            .replace("{{", "$")
            .replace("}}", "");
    Map<String, String> passed = new HashMap<>(variables);
    passed.keySet().retainAll(files.getStringCollection(ContainerEnvironment.WHITELIST));
    Path script =
        Folders.write(
            dir.resolve("launch.sh"), "export CLASSPATH=\"" + classpath + "\"\nexec \"$@\"\n");
    List<Object> command =
        new ArrayList<>(
            List.of(
                "bash",
                script,
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-Xbootclasspath/a:"
                    + Probe.class.getProtectionDomain().getCodeSource().getLocation().getPath(),
                Probe.class.getName()));
    command.addAll(NAMES);
    return Child.run(passed, command.toArray()).out().lines().toList();
  }
}
