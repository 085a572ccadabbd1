package dev.yarnmend.cli;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.queues.Shares;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The size of the cluster, for where no ResourceManager tells it. */
final class QueuesSizeOptions {
  private static final Pattern FORM =
      Pattern.compile("(?:([^=]+)=)?([1-9]\\d{0,11}), *([1-9]\\d{0,8})");

  @Option(
      names = "--cluster-resource",
      paramLabel = "[LABEL=]MEMORY_MB,VCORES",
      description = "The size of the cluster, or of one label's partition; repeat it for each.")
  List<String> given = new ArrayList<>();

  /** By label; what the operator gave beats what is live. */
  Map<String, Resources> sizes(Cluster cluster) {
    Map<String, Resources> sizes = Shares.liveSizes(cluster);
    for (String text : given) {
      Matcher size = FORM.matcher(text.trim());
      if (!size.matches()) {
        throw new Refusal(
            "--cluster-resource takes [LABEL=]MEMORY_MB,VCORES, such as 102400,100, not '"
                + text
                + "'");
      }
      sizes.put(
          size.group(1) == null ? "" : size.group(1),
          Resources.of(Long.parseLong(size.group(2)), Long.parseLong(size.group(3))));
    }
    return sizes;
  }
}
