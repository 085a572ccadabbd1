package dev.yarnmend.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes journalled changes back out of a document, which others may have edited since. */
public final class XmlUndo {
  private final List<Change> undone = new ArrayList<>();
  private XmlDocument document;

  /** Undoes the changes that are still in place. Throws a {@link Refusal} on a conflict. */
  public XmlUndo(XmlDocument current, List<Change> changes) {
    document = current;
    Map<String, List<Definition>> byName =
        current.definitions.stream().collect(Collectors.groupingBy(Definition::name));
    XmlEditor editor = new XmlEditor(current);
    List<Change> removals = new ArrayList<>();
    for (Change change : changes) {
      if (change.property() == null) {
        continue;
      }
      List<Definition> named = byName.getOrDefault(change.property(), Collections.emptyList());
      if (change.offset() >= 0) {
        if (isStillRemoved(change, named)) {
          removals.add(change);
        }
      } else {
        takeBack(editor, change, ConfigTree.deciding(named));
      }
    }
    document = editor.result();
    closeRoot(changes);
    putBack(removals);
  }

  public XmlDocument result() {
    return document;
  }

  /** What the undo changes, with from and to swapped. */
  public List<Change> changes() {
    return Collections.unmodifiableList(undone);
  }

  private static boolean isStillRemoved(Change change, List<Definition> named) {
    if (named.stream().anyMatch(definition -> Objects.equals(definition.value, change.from()))) {
      return false;
    }
    Definition deciding = ConfigTree.deciding(named);
    return change.needsUndo(deciding == null ? null : deciding.value);
  }

  private void takeBack(XmlEditor editor, Change change, @Nullable Definition now) {
    if (!change.needsUndo(now == null ? null : now.value) || now == null) {
      return;
    }
    String text = document.text();
    String written = change.inserted();
    boolean wasAdded = change.from() == null && written.trim().startsWith("<property>");
    int wholeValueTag = now.valueStart - "<value>".length();
    if (wasAdded && text.startsWith(written, now.start - written.indexOf('<'))) {
      int start = now.start - written.indexOf('<');
      editor.splice(start, start + written.length(), "");
    } else if (written.startsWith("<value>") && text.startsWith(written, wholeValueTag)) {
      editor.splice(wholeValueTag, wholeValueTag + written.length(), change.removed());
    } else if (!wasAdded
        && written.length() == now.valueEnd - now.valueStart
        && text.startsWith(written, now.valueStart)) {
      editor.splice(now.valueStart, now.valueEnd, change.removed());
    } else if (change.from() == null) {
      // Someone has reformatted the element, so only its meaning can be restored.
      editor.remove(now);
    } else {
      editor.replace(now, change.from());
    }
    undone.add(change.reversed());
  }

  private void closeRoot(List<Change> changes) {
    for (Change change : changes) {
      String opened = change.inserted();
      int start = document.rootClose - opened.indexOf("</");
      if (change.property() == null
          && !opened.isEmpty()
          && document.text().startsWith(opened, start)) {
        XmlEditor editor = new XmlEditor(document);
        editor.splice(start, start + opened.length(), change.removed());
        document = editor.result();
      }
    }
  }

  /** Removed elements return to their old places, or to the end if those have shifted. */
  private void putBack(List<Change> removals) {
    if (removals.isEmpty()) {
      return;
    }
    removals.sort(Comparator.comparingInt(Change::offset));
    XmlEditor atEnd = new XmlEditor(document);
    XmlEditor inPlace = new XmlEditor(document);
    int restored = 0;
    boolean fits = true;
    for (Change removal : removals) {
      int at = removal.offset() - restored;
      fits &= at >= 0 && at <= document.rootClose;
      inPlace.splice(at, at, removal.removed());
      atEnd.append(removal.removed());
      restored += removal.removed().length();
      undone.add(Change.of(removal.place(), removal.property(), null, removal.from()));
    }
    XmlDocument appended = atEnd.result();
    document = fits ? preferIfAlike(inPlace, appended) : appended;
  }

  private static XmlDocument preferIfAlike(XmlEditor inPlace, XmlDocument appended) {
    try {
      XmlDocument placed = inPlace.result();
      boolean alike =
          placed.definitions.size() == appended.definitions.size()
              && new HashSet<>(placed.summary()).equals(new HashSet<>(appended.summary()));
      return alike ? placed : appended;
    } catch (ReadFailure landedInsideMarkup) {
      return appended;
    }
  }
}
