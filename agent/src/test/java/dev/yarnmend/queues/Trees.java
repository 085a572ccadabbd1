package dev.yarnmend.queues;

import dev.yarnmend.plan.Checks;
import dev.yarnmend.rules.Example;

/** Queue configurations in short, for tests. */
public final class Trees {
  private Trees() {}

  /**
   * One {@code name=value} per line; a name without {@code yarn.} or {@code mapreduce.} is the
   * scheduler's, and {@code @} stands for {@code accessible-node-labels}.
   */
  public static Example on(String hadoop, String properties) {
    Example example = hadoop.isEmpty() ? new Example() : new Example().option("hadoop", hadoop);
    properties
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> example.with(key(pair[0]), pair[1]));
    return example;
  }

  public static Example of(String properties) {
    return on("3.4.3", properties);
  }

  public static String key(String name) {
    return name.matches("(yarn|mapreduce)\\..*")
        ? name
        : QueueTree.PREFIX + name.replace("@", QueueNode.LABELS);
  }

  public static QueueTree tree(Example example) {
    return QueueTree.of(Checks.read(example).cluster());
  }
}
