package dev.yarnmend.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cli.Cli;
import dev.yarnmend.config.Json;
import dev.yarnmend.hook.HookMain;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** How a command ended. */
public record Result(int status, String out, String err) {
  public JsonNode json() {
    return Json.parse(out.getBytes(UTF_8), "the output of " + this);
  }

  /** The ids of the rules in a JSON report's findings. */
  public List<String> rules() {
    return json().path("findings").findValuesAsText("rule");
  }

  /** Runs the command line in this process. */
  public static Result of(Map<String, String> environment, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = 0;
    if (words.length > 0 && words[0].equals("hook") && !List.of(words).contains("--help")) {
      new HookMain(environment, new PrintWriter(err)).run(List.of(words).subList(1, words.length));
    } else {
      status = new Cli(environment, new PrintWriter(out), new PrintWriter(err)).run(words);
    }
    return new Result(status, out.toString(), err.toString());
  }

  public static Result yarnmend(Object... arguments) {
    return of(Map.of(), arguments);
  }
}
