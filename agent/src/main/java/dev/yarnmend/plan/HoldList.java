package dev.yarnmend.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The rules whose fixes were undone and not applied again since. A journal goes by its target's id,
 * which a renaming or a switched link changes, so each list has its target's aliases beside it, and
 * counts for every target that shares one.
 */
final class HoldList {
  private static final String RULES = "hold";
  private static final String ALIASES = "aliases";

  private final Path folder;
  private final Supplier<Set<String>> aliases;

  HoldList(Path journalFolder, Supplier<Set<String>> aliases) {
    this.folder = journalFolder;
    this.aliases = aliases;
  }

  Set<String> rules() {
    Set<String> rules = new TreeSet<>();
    related().forEach(journal -> rules.addAll(read(journal, RULES)));
    return rules;
  }

  void update(Set<String> hold, Set<String> lift) {
    if (!hold.isEmpty()) {
      noteAliases();
    }
    for (Path journal : related()) {
      Set<String> rules = read(journal, RULES);
      boolean added = journal.equals(folder) && rules.addAll(hold);
      if (rules.removeAll(lift) || added) {
        write(journal, RULES, rules);
      }
    }
  }

  /** Adds the target's present aliases to those that it has had. */
  void noteAliases() {
    Set<String> known = read(folder, ALIASES);
    if (known.addAll(aliases.get())) {
      write(folder, ALIASES, known);
    }
  }

  /** This journal, and the others in its state-dir that are for the same target. */
  private Set<Path> related() {
    Set<Path> related = new LinkedHashSet<>(Collections.singleton(folder));
    File[] journals = Objects.requireNonNull(folder.getParent()).toFile().listFiles();
    Set<String> own = null;
    for (File journal : journals == null ? new File[0] : journals) {
      if (!journal.toPath().equals(folder) && Files.isReadable(journal.toPath().resolve(ALIASES))) {
        own = own == null ? aliases.get() : own;
        if (!Collections.disjoint(own, read(journal.toPath(), ALIASES))) {
          related.add(journal.toPath());
        }
      }
    }
    return related;
  }

  private static Set<String> read(Path journal, String name) {
    Path file = journal.resolve(name);
    if (Files.notExists(file) || Journal.liesBelowAFile(journal)) {
      return new TreeSet<>();
    }
    List<String> lines = Arrays.asList(new String(FileSource.require(file), UTF_8).split("\n"));
    if (lines.isEmpty() || !lines.get(0).equals(header(name))) {
      throw new Refusal(
          Refusal.Kind.CORRUPT_STATE,
          file
              + " is damaged, or needs a newer yarnmend; deleting it lifts "
              + (name.equals(RULES) ? "every hold" : "the holds for other names of its target"));
    }
    return new TreeSet<>(lines.subList(1, lines.size()));
  }

  private static void write(Path journal, String name, Set<String> lines) {
    Journal.store(
        journal,
        name,
        header(name)
            + "\n"
            + lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
  }

  private static String header(String name) {
    return "yarnmend-" + name + " 1";
  }
}
