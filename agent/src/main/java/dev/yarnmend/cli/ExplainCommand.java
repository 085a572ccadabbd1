package dev.yarnmend.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Spelling;
import dev.yarnmend.report.JsonReport;
import dev.yarnmend.report.RulePage;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "List the rules, or show one rule's page.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer =
        "%nExamples:%n  yarnmend explain%n  yarnmend explain whitelist-entry-padded%n  yarnmend"
            + " explain COMPX-5244")
final class ExplainCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RULE|TICKET",
      description = "A rule's id, or the id of a vendor's or Apache's ticket.")
  @Nullable String name;

  @Mixin OutputOptions output;

  @Override
  int run(Cli cli) {
    List<Rule> rules = name == null ? Rules.all() : find(name);
    output.print(
        cli,
        () ->
            name == null
                ? index(rules)
                : rules.stream().map(RulePage::of).collect(Collectors.joining("\n")),
        () -> json(rules));
    return 0;
  }

  private static List<Rule> find(String name) {
    List<String> known = new ArrayList<>();
    List<Rule> found = new ArrayList<>();
    for (Rule rule : Rules.all()) {
      List<String> names = new ArrayList<>(rule.doc().tickets());
      names.add(rule.id());
      known.addAll(names);
      if (names.stream().anyMatch(name::equalsIgnoreCase)) {
        found.add(rule);
      }
    }
    if (found.isEmpty()) {
      String hint = Spelling.hint(name, known);
      throw new Refusal(
          "unknown rule or ticket '"
              + name
              + "'"
              + (hint.isEmpty() ? "; 'yarnmend explain' lists the rules" : hint));
    }
    return found;
  }

  private static String index(List<Rule> rules) {
    return rules.stream()
            .map(rule -> rule.id() + "\n    " + rule.doc().what() + "\n")
            .collect(Collectors.joining())
        + "'yarnmend explain RULE' shows a rule's page.\n";
  }

  private static JsonNode json(List<Rule> rules) {
    ObjectNode json = JsonReport.begin();
    ArrayNode array = json.putArray("rules");
    for (Rule rule : rules) {
      Doc doc = rule.doc();
      ObjectNode page =
          array
              .addObject()
              .put("rule", rule.id())
              .put("what", doc.what())
              .put("why", doc.why())
              .put("fix", doc.fix())
              .put("appliesTo", rule.scope().describe())
              .put("source", doc.source());
      page.set("symptoms", Json.array(doc.symptoms()));
      page.set("tickets", Json.array(doc.tickets()));
    }
    return json;
  }
}
