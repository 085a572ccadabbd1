package dev.yarnmend.plugin;

import dev.yarnmend.cluster.Evidence;
import dev.yarnmend.cluster.EvidenceSource;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A source of evidence for the tests: how far each group's clock is off, in seconds. */
final class ClockOffsets implements EvidenceSource<Integer> {
  static final Evidence<Integer> KIND = new Evidence<>("the daemons' clocks");

  final List<String> asked = new ArrayList<>();

  @Override
  public Evidence<Integer> kind() {
    return KIND;
  }

  @Override
  public Evidence.Sample<Integer> sample(View view) {
    asked.add(view.role() + " " + view.group());
    if ("closed".equals(view.group())) {
      throw Refusal.denied("its page is closed");
    }
    return new Evidence.Sample<>(
        "late".equals(view.group()) ? 90 : 0, view.hosts().get(0), Instant.EPOCH);
  }
}
