package dev.yarnmend.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.Refusal;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.FileSwap;
import dev.yarnmend.target.Target;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** One target's record of writes: a folder with a file for each run, and the hold list. */
public final class Journal {
  private static final Pattern RUN_FILE = Pattern.compile("run-(\\d{1,9})\\.json");

  private final Path folder;
  private final String target;

  private final HoldList holds;

  public Journal(Path stateDir, String targetId) {
    this(stateDir, targetId, Collections::emptySet);
  }

  private Journal(Path stateDir, String targetId, Supplier<Set<String>> aliases) {
    CRC32 checksum = new CRC32();
    checksum.update(targetId.getBytes(UTF_8));
    String name = targetId.replaceAll("[^A-Za-z0-9.]+", "-").replaceAll("^[-.]+", "");
    folder =
        stateDir.resolve(
            name.substring(Math.max(0, name.length() - 60))
                + "-"
                + Long.toHexString(checksum.getValue()));
    target = targetId;
    holds = new HoldList(folder, aliases);
  }

  public static Journal of(Target target, Settings settings) {
    Path stateDir = settings.stateDir(target.manager().isPresent());
    if (target.id().startsWith("/") && stateDir.normalize().startsWith(target.id())) {
      throw new Refusal("state-dir must lie outside the configuration folder " + target.id());
    }
    return new Journal(stateDir, target.id(), target::aliases);
  }

  public Path folder() {
    return folder;
  }

  /** The runs that can be read, the oldest first. */
  public List<Run> runs() {
    return read(new TreeMap<>());
  }

  /** For each entry that cannot be read, by id, why. */
  public SortedMap<Integer, String> damaged() {
    SortedMap<Integer, String> damaged = new TreeMap<>();
    read(damaged);
    return damaged;
  }

  /** Both in one pass: the runs, with the damaged entries added to the map. */
  List<Run> read(Map<Integer, String> damaged) {
    List<Run> runs = new ArrayList<>();
    for (int id : ids()) {
      try {
        runs.add(RunFile.read(fileOf(id)));
      } catch (Refusal e) {
        damaged.put(id, e.reason());
      }
    }
    return runs;
  }

  int nextId() {
    List<Integer> ids = ids();
    return ids.isEmpty() ? 1 : ids.get(ids.size() - 1) + 1;
  }

  void record(Run run) {
    store(fileOf(run.id()).getFileName().toString(), RunFile.write(run, target));
    if (run.action() == Run.Action.UNDO && run.status() == Run.Status.APPLIED) {
      // The undo has given the files new times.
      holds.noteAliases();
    }
  }

  /** Writes a file of the journal, wholly or not at all. */
  public void store(String name, String content) {
    store(folder, name, content);
  }

  static void store(Path folder, String name, String content) {
    try {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new Refusal(
          "cannot keep the journal in "
              + folder
              + ": "
              + Refusal.causeOf(e)
              + "; choose another place with --state-dir",
          e);
    }
    FileSwap.writePrivate(folder.resolve(name), content);
  }

  /** The rules whose fixes were undone and not applied again since. */
  public Set<String> held() {
    return holds.rules();
  }

  void updateHold(Set<String> hold, Set<String> lift) {
    holds.update(hold, lift);
  }

  /** Such a journal is empty. The first write then says why it cannot be kept. */
  static boolean liesBelowAFile(Path folder) {
    Path parent = folder.getParent();
    return parent != null && (Files.isRegularFile(parent) || liesBelowAFile(parent));
  }

  private Path fileOf(int id) {
    return folder.resolve(String.format(Locale.ROOT, "run-%06d.json", id));
  }

  private List<Integer> ids() {
    List<Integer> ids = new ArrayList<>();
    if (Files.notExists(folder) || liesBelowAFile(folder)) {
      return ids;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = RUN_FILE.matcher(file.getFileName().toString());
        if (name.matches()) {
          ids.add(Integer.parseInt(name.group(1)));
        }
      }
    } catch (IOException e) {
      throw Refusal.of("read the journal " + folder, e);
    }
    Collections.sort(ids);
    return ids;
  }
}
