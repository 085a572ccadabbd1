package dev.yarnmend.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Entry;
import dev.yarnmend.cluster.Named;
import dev.yarnmend.cluster.Problem;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import dev.yarnmend.rules.classpath.Classpath;
import dev.yarnmend.rules.classpath.Resolved;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a container on this host would get from each classpath, entry by entry. */
public final class ClasspathReport {
  private final Outcome outcome;
  private final Map<String, List<Resolved>> classpaths = new LinkedHashMap<>();
  private final Map<String, String> origins = new HashMap<>();

  /** The outcome's cluster must have a host. */
  public ClasspathReport(Outcome outcome) {
    this.outcome = outcome;
    Cluster cluster = outcome.verdict().cluster();
    View view =
        cluster.views().stream()
            .min(Comparator.comparing(View::role))
            .orElseThrow(() -> new Refusal("the target has no configuration for that role"));
    for (Problem problem : cluster.problems()) {
      if (view.role().files().contains(problem.file())) {
        throw new Refusal("cannot read " + problem.origin() + ": " + problem.detail());
      }
    }
    for (Classpath classpath : Classpath.inUse(view)) {
      Entry entry = view.entry(classpath.key());
      classpaths.put(classpath.key(), Resolved.all(classpath, view, cluster));
      origins.put(
          classpath.key(), entry == null ? "Hadoop's built-in value" : entry.origin().toString());
    }
  }

  public String text(Terminal terminal) {
    StringBuilder text = new StringBuilder();
    classpaths.forEach(
        (key, entries) -> {
          text.append(terminal.bold(key))
              .append(" (")
              .append(Terminal.inert(String.valueOf(origins.get(key))))
              .append(")\n");
          for (Resolved entry : entries) {
            String written = entry.entry().text();
            String detail =
                Terminal.inert(
                    Secrets.mask(
                        (entry.path().equals(written) ? "" : entry.path() + ": ")
                            + entry.detail()));
            boolean gives =
                entry.status() == Resolved.Status.JARS || entry.status() == Resolved.Status.FOLDER;
            text.append("  ")
                .append(Terminal.inert(Secrets.mask(written)))
                .append("\n      ")
                .append(
                    gives
                        ? terminal.added(detail)
                        : entry.status() == Resolved.Status.UNKNOWN
                            ? detail
                            : terminal.removed(detail))
                .append('\n');
          }
          text.append('\n');
        });
    String tally = outcome.tally();
    return text.append(
            tally.isEmpty()
                ? "No findings in the classpath.\n"
                : "Found " + tally + "; 'yarnmend check --on-host' shows the cures.\n")
        .toString();
  }

  public JsonNode json() {
    ObjectNode json = JsonReport.of(outcome);
    ArrayNode all = json.putArray("classpaths");
    classpaths.forEach(
        (key, entries) -> {
          ArrayNode array =
              all.addObject()
                  .put("property", key)
                  .put("origin", origins.get(key))
                  .putArray("entries");
          for (Resolved entry : entries) {
            array
                .addObject()
                .put("entry", Secrets.mask(entry.entry().text()))
                .put("path", Secrets.mask(entry.path()))
                .put("status", Named.of(entry.status()))
                .put("detail", Secrets.mask(entry.detail()))
                .set("jars", Json.array(entry.jars()));
          }
        });
    return json;
  }
}
