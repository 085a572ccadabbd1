package dev.yarnmend.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.catalogue.Symptoms;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.rules.Causes;
import dev.yarnmend.rules.Finding;
import dev.yarnmend.rules.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules whose symptoms a log has, and which of them a target bears out. No line of the log is
 * repeated, since it may hold a secret.
 */
public final class Diagnosis {
  private final String log;
  private final List<Symptoms.Sighting> sightings;
  private final List<Rule> rules;

  private Diagnosis(String log, List<Symptoms.Sighting> sightings, List<Rule> rules) {
    this.log = log;
    this.sightings = sightings;
    this.rules = rules;
  }

  public static Diagnosis of(String name, InputStream log, List<Rule> rules) throws IOException {
    List<String> texts = new ArrayList<>();
    rules.forEach(rule -> texts.addAll(rule.doc().symptoms()));
    return new Diagnosis(name, new Symptoms(texts).find(log), rules);
  }

  /** The rules with a symptom in the log, the earliest symptom's first. */
  public List<Rule> suspects() {
    return sightings.stream()
        .flatMap(sighting -> rulesFor(sighting).stream())
        .distinct()
        .collect(Collectors.toList());
  }

  private List<Rule> rulesFor(Symptoms.Sighting sighting) {
    return rules.stream()
        .filter(rule -> rule.doc().symptoms().contains(sighting.text))
        .collect(Collectors.toList());
  }

  /** The outcome is that of the suspects on the target, or null without one. */
  public String text(@Nullable Outcome outcome, Terminal terminal) {
    if (sightings.isEmpty()) {
      return "No rule's symptom appears in "
          + Terminal.inert(log)
          + ". 'yarnmend check' looks at the configuration itself.\n";
    }
    StringBuilder text = new StringBuilder();
    for (Symptoms.Sighting sighting : sightings) {
      text.append(terminal.bold("symptom"))
          .append(": ")
          .append(sighting.text)
          .append("\n  --> ")
          .append(Terminal.inert(log))
          .append(':')
          .append(sighting.firstLine)
          .append(sighting.count() > 1 ? ", " + sighting.count() + " times in all" : "")
          .append('\n');
      for (Rule rule : rulesFor(sighting)) {
        text.append(isCause(rule, sighting, outcome) ? "cause: " : "may be: ")
            .append(rule.id())
            .append("\n    ")
            .append(rule.doc().what())
            .append('\n');
      }
      text.append('\n');
    }
    if (outcome == null) {
      return text
          + "Name a target to see which is the cause, or read 'yarnmend explain "
          + suspects().get(0).id()
          + "'.\n";
    }
    return text
        + TextReport.of(outcome, terminal)
        + (causes(outcome).isEmpty()
            ? "This target does not show the cause. The log may be older than the configuration, or"
                + " from another host or client.\n"
            : "");
  }

  public JsonNode json(@Nullable Outcome outcome) {
    ObjectNode json = outcome == null ? JsonReport.begin() : JsonReport.of(outcome);
    ArrayNode symptoms = json.put("log", log).putArray("symptoms");
    for (Symptoms.Sighting sighting : sightings) {
      ObjectNode symptom =
          symptoms
              .addObject()
              .put("text", sighting.text)
              .put("line", sighting.firstLine)
              .put("count", sighting.count());
      ArrayNode all = symptom.putArray("rules");
      ArrayNode causes = symptom.putArray("causes");
      for (Rule rule : rulesFor(sighting)) {
        all.add(rule.id());
        if (isCause(rule, sighting, outcome)) {
          causes.add(rule.id());
        }
      }
    }
    return json;
  }

  /** The findings that can be behind some symptom. */
  public List<Finding> causes(Outcome outcome) {
    List<Finding> causes = new ArrayList<>();
    for (Symptoms.Sighting sighting : sightings) {
      for (Rule rule : rulesFor(sighting)) {
        causes(rule, sighting, outcome).forEach(causes::add);
      }
    }
    return causes;
  }

  private static boolean isCause(Rule rule, Symptoms.Sighting sighting, @Nullable Outcome outcome) {
    return outcome != null && causes(rule, sighting, outcome).findAny().isPresent();
  }

  private static Stream<Finding> causes(Rule rule, Symptoms.Sighting sighting, Outcome outcome) {
    Cluster cluster = outcome.verdict().cluster();
    return outcome.verdict().findings().stream()
        .filter(finding -> finding.rule().equals(rule.id()))
        .filter(
            finding ->
                sighting.sequels().stream()
                    .anyMatch(
                        sequel -> Causes.mayExplain(finding, sighting.text + sequel, cluster)));
  }
}
