package dev.yarnmend.rules;

import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.rules.classpath.HadoopJars;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether a finding can be behind a line of a log that has its rule's symptom. */
@Internal
public final class Causes {
  private static final Pattern HADOOP_CLASS =
      Pattern.compile(
          "(main class|NoClassDefFoundError:)"
              + " org.apache.hadoop.(mapred|yarn|conf|util|service|security|ipc|net|metrics2|(fs|io).[A-Z]|$)");

  private static final Pattern HADOOP_PATH = Pattern.compile("(?i)hadoop|mapred|yarn|hdfs|hdp|cdh");

  /** Messages that repeat the text which was refused. */
  private static final Pattern REFUSED =
      Pattern.compile("For input string:? \"([ -~]+?)\"|host:port authority: ([!-~]+)");

  private Causes() {}

  /** The line starts at the symptom. What the configuration does not rule out stays possible. */
  public static boolean mayExplain(Finding finding, String line, Cluster cluster) {
    Matcher refused = REFUSED.matcher(line);
    String value = finding.value();
    if (refused.find() && value != null && !value.contains("${")) {
      String text = refused.group(refused.group(1) != null ? 1 : 2).trim();
      return value.contains(text) || text.startsWith(value.trim() + ":");
    }
    if (line.startsWith("/bin/java")) {
      return String.join(" ", finding.variables()).contains("JAVA_HOME");
    }
    try {
      return !HADOOP_CLASS.matcher(line).find() || mayHideHadoop(finding, cluster);
    } catch (Unknowable e) {
      return true;
    }
  }

  private static boolean mayHideHadoop(Finding finding, Cluster cluster) {
    // With an archive, entries can look right and still lead nowhere.
    if (finding.rule().startsWith("framework-")) {
      return true;
    }
    String entry =
        finding.variables().isEmpty() ? finding.subject() : String.join(" ", finding.variables());
    // A quote or a reference can spoil the other entries as well.
    boolean sitesOwnEntry =
        finding.rule().startsWith("classpath-")
            && !entry.isEmpty()
            && !entry.contains("\"")
            && !entry.contains("${")
            && !HADOOP_PATH.matcher(entry).find();
    return sitesOwnEntry ? !HadoopJars.areNamed(cluster) : !HadoopJars.load(cluster);
  }
}
