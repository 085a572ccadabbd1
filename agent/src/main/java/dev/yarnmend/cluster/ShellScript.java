package dev.yarnmend.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the assignments in a shell script by reading it. Nothing is run or expanded. */
public final class ShellScript {
  /** One {@code NAME=value}. */
  public static final class Variable {
    public final String file;
    public final int line;
    public final String name;

    /** Without its quotes; references and commands stay as written. */
    public final String value;

    /** Whether it stands in a condition, loop or function, so that it may not take effect. */
    public final boolean conditional;

    public final boolean exported;

    Variable(
        String file, int line, String name, String value, boolean conditional, boolean exported) {
      this.file = file;
      this.line = line;
      this.name = name;
      this.value = value;
      this.conditional = conditional;
      this.exported = exported;
    }
  }

  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)(\\+?)=");
  private static final List<String> OPENERS =
      Arrays.asList("if", "case", "for", "while", "until", "{");
  private static final List<String> CLOSERS = Arrays.asList("fi", "esac", "done", "}");
  private static final List<String> LEADERS = Arrays.asList("then", "else", "elif", "do", "!");
  private static final List<String> DECLARERS =
      Arrays.asList("export", "declare", "readonly", "typeset");

  private final String file;
  private final String text;
  private final List<Variable> found = new ArrayList<>();

  /** The current command's assignments, which last only if no program follows them. */
  private final List<Variable> pending = new ArrayList<>();

  private int at;
  private int line = 1;
  private int counted;
  private int depth;
  private boolean guarded;
  private boolean inProgram;
  private String declarer = "";
  private @Nullable String hereDocumentEnd;

  private ShellScript(String file, String text) {
    this.file = file;
    this.text = text.replace("\r\n", "\n");
  }

  /** The assignments in the order written. Any text is accepted. */
  public static List<Variable> read(String file, String text) {
    ShellScript script = new ShellScript(file, text);
    while (script.at < script.text.length()) {
      script.step();
    }
    script.endCommand();
    return script.found;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '#') {
      at = after("\n") - (text.indexOf('\n', at) < 0 ? 0 : 1);
    } else if (text.startsWith("{%", at)) {
      templateTag();
    } else if (text.startsWith("\\\n", at)) {
      at += 2;
    } else if (text.startsWith("&&", at) || text.startsWith("||", at)) {
      endCommand();
      guarded = true;
      at += 2;
    } else if ("\n;&|()".indexOf(c) >= 0) {
      guarded &= c == '\n' && pending.isEmpty() && !inProgram;
      endCommand();
      at++;
      if (c == '\n') {
        skipHereDocument();
      }
    } else if (Character.isWhitespace(c)) {
      at++;
    } else {
      int start = at;
      take(start, word());
    }
  }

  /** Ambari keeps the scripts as Jinja, whose blocks are conditions too. */
  private void templateTag() {
    int end = after("%}");
    String tag = text.substring(at, end).replace("{%", "").replace("-", "").trim();
    if (tag.startsWith("if") || tag.startsWith("for")) {
      depth++;
    } else if (tag.startsWith("end")) {
      depth = Math.max(0, depth - 1);
    }
    at = end;
  }

  private int after(String end) {
    int index = text.indexOf(end, at);
    return index < 0 ? text.length() : index + end.length();
  }

  private void skipHereDocument() {
    while (hereDocumentEnd != null && at < text.length()) {
      int end = after("\n");
      if (text.substring(at, end).trim().equals(hereDocumentEnd)) {
        hereDocumentEnd = null;
      }
      at = end;
    }
  }

  /** Reads at least one character, up to white space or an operator outside quotes and brackets. */
  private String word() {
    StringBuilder word = new StringBuilder();
    char quote = 0;
    int brackets = 0;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean bare = quote == 0 && brackets == 0;
      if (bare && (Character.isWhitespace(c) || ";&|()".indexOf(c) >= 0)) {
        break;
      }
      if (c == '\\' && quote != '\'' && at + 1 < text.length()) {
        at++;
        word.append(text.charAt(at) == '\n' ? "" : text.substring(at, at + 1));
      } else if (quote != '\''
          && (text.startsWith("$(", at)
              || text.startsWith("${", at)
              || text.startsWith("{{", at))) {
        brackets += c == '{' ? 2 : 1;
        word.append(c).append(text.charAt(++at));
      } else if (brackets > 0) {
        brackets += c == '(' ? 1 : c == ')' || c == '}' ? -1 : 0;
        word.append(c);
      } else if (c == quote || (quote == 0 && "\"'`".indexOf(c) >= 0)) {
        quote = c == quote ? 0 : c;
        word.append(c == '`' ? "`" : "");
      } else {
        word.append(c);
      }
    }
    return word.toString();
  }

  private void take(int start, String word) {
    if (text.startsWith("<<", start) && !word.startsWith("<<<")) {
      while (word.length() <= 3 && at < text.length() && text.charAt(at) == ' ') {
        at++;
      }
      String end = word.substring(word.startsWith("<<-") ? 3 : 2);
      hereDocumentEnd = end.isEmpty() ? word() : end;
    } else if (word.startsWith("-") && !pending.isEmpty() && declarer.isEmpty()) {
      // Cloudera's environment valves have no quotes around a list of options.
      Variable last = pending.remove(pending.size() - 1);
      pending.add(
          new Variable(
              file,
              last.line,
              last.name,
              last.value + " " + word,
              last.conditional,
              last.exported));
    } else if (word.equals("{") && inProgram) {
      // The body of 'function name {'.
      inProgram = false;
      depth++;
    } else if (!inProgram && !assign(start, word) && declarer.isEmpty()) {
      depth = Math.max(0, depth + (OPENERS.contains(word) ? 1 : CLOSERS.contains(word) ? -1 : 0));
      if (DECLARERS.contains(word)) {
        declarer = word;
      } else if (!OPENERS.contains(word) && !CLOSERS.contains(word) && !LEADERS.contains(word)) {
        inProgram = true;
        pending.clear();
      }
    }
  }

  private boolean assign(int start, String word) {
    Matcher assignment = ASSIGNMENT.matcher(word);
    if (!assignment.lookingAt()) {
      return false;
    }
    for (; counted < start; counted++) {
      line += text.charAt(counted) == '\n' ? 1 : 0;
    }
    String name = assignment.group(1);
    String value =
        (assignment.group(2).isEmpty() ? "" : "${" + name + "}") + word.substring(assignment.end());
    pending.add(
        new Variable(file, line, name, value, depth > 0 || guarded, declarer.equals("export")));
    return true;
  }

  static boolean isNameCharacter(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }

  private void endCommand() {
    found.addAll(pending);
    pending.clear();
    inProgram = false;
    declarer = "";
  }
}
