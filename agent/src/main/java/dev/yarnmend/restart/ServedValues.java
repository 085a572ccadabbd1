package dev.yarnmend.restart;

import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Secrets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares a daemon's {@code /conf} page with what our edits should have made of it. */
final class ServedValues {
  /** What a manager's template or the daemon's own environment fills in. */
  private static final Pattern FILLED_IN = Pattern.compile("\\{\\{.*?}}|\\$\\{[^}]*}");

  private ServedValues() {}

  /** The latest edit of each key that this role's page shows. */
  static Collection<Edit> shownBy(View view, List<Edit> edits) {
    Map<String, Edit> latest = new LinkedHashMap<>();
    for (Edit edit : edits) {
      boolean shown =
          edit.file() == ConfigFile.YARN_SITE
              || edit.file() == ConfigFile.CORE_SITE
              || (edit.file() == ConfigFile.MAPRED_SITE && view.role() == Role.HISTORYSERVER);
      if (shown
          && edit.roles().contains(view.role())
          && (edit.group() == null || edit.appliesTo(view))) {
        latest.put(edit.property(), edit);
      }
    }
    return latest.values();
  }

  /** Whether the served value, null where there is none, is the one that the view now has. */
  static boolean isLive(View view, Edit edit, @Nullable String served) {
    String wanted;
    try {
      wanted = view.raw(edit.property());
    } catch (Unknowable e) {
      return true;
    }
    if (Secrets.MASK.equals(served) || matches(wanted, served)) {
      return true;
    }
    String old = edit.from();
    if (old != null && matches(old, served)) {
      return false;
    }
    // A vendor's default may differ from Apache's, so all that can be asked is that ours is gone.
    if (wanted == null || !view.isSet(edit.property())) {
      return true;
    }
    // The restart hook may have added items of its own to a list.
    return served != null
        && Lists.trimmed(wanted).size() > 1
        && Lists.trimmed(wanted).stream()
            .allMatch(item -> Lists.trimmed(served).stream().anyMatch(got -> matches(item, got)));
  }

  private static boolean matches(@Nullable String written, @Nullable String served) {
    if (written == null || served == null) {
      return written == null && served == null;
    }
    // Ambari trims what it renders.
    String[] literals = FILLED_IN.split(written.trim(), -1);
    String text = served.trim();
    if (literals.length == 1 || !text.startsWith(literals[0])) {
      return literals.length == 1 && text.equals(literals[0]);
    }
    int at = literals[0].length();
    for (int i = 1; i < literals.length - 1 && at >= 0; i++) {
      int found = text.indexOf(literals[i], at);
      at = found < 0 ? -1 : found + literals[i].length();
    }
    return at >= 0 && text.substring(at).endsWith(literals[literals.length - 1]);
  }
}
