package dev.yarnmend.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets and removes keys of configuration files, each in the document where it is in force. */
public final class TreeEditor {
  private final HadoopDefaults hadoop;
  private final Map<Path, XmlEditor> editors = new LinkedHashMap<>();
  private final Map<ConfigTree, Map<String, List<Definition>>> indexes = new HashMap<>();

  /** What each key of each file was given, since two trees may share a file. */
  private final Map<List<Object>, Optional<String>> given = new HashMap<>();

  public TreeEditor(HadoopDefaults hadoop) {
    this.hadoop = hadoop;
  }

  /** Gives the key this value, or with null removes every definition of it. */
  public void set(ConfigTree tree, String key, @Nullable String value) {
    List<Definition> definitions =
        indexes.computeIfAbsent(tree, this::index).getOrDefault(key, Collections.emptyList());
    if (value == null) {
      for (Definition definition : definitions) {
        XmlDocument document = documentOf(tree, definition);
        if (claim(document, key + "@" + definition.start, null)) {
          editor(document).remove(definition);
        }
      }
      return;
    }
    Definition deciding = ConfigTree.deciding(definitions);
    if (deciding != null && deciding.form != Definition.Form.UNREACHABLE) {
      XmlDocument document = documentOf(tree, deciding);
      if (claim(document, key + "@" + deciding.start, value) && !value.equals(deciding.value)) {
        editor(document).replace(deciding, value);
      }
    } else if (deciding != null && (deciding.isFinal || deciding.value != null)) {
      throw new Refusal(
          key
              + " is written in an XML entity of "
              + deciding.file
              + " and must be changed there by hand");
    } else if (claim(tree.top(), key, value)) {
      editor(tree.top()).add(key, value);
    }
  }

  /** One editor for each document that changed. */
  public Collection<XmlEditor> editors() {
    return Collections.unmodifiableCollection(editors.values());
  }

  private Map<String, List<Definition>> index(ConfigTree tree) {
    Map<String, List<Definition>> index = new HashMap<>();
    for (Definition definition : tree.definitions()) {
      for (String key : hadoop.currentNames(definition.name())) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(definition);
      }
    }
    return index;
  }

  private static XmlDocument documentOf(ConfigTree tree, Definition definition) {
    return Objects.requireNonNull(tree.documents().get(definition.file));
  }

  private boolean claim(XmlDocument document, String slot, @Nullable String value) {
    Optional<String> earlier =
        given.put(Arrays.asList(identity(document), slot), Optional.ofNullable(value));
    if (earlier != null && !earlier.equals(Optional.ofNullable(value))) {
      throw new Refusal(
          "two edits give " + slot.split("@")[0] + " in " + document.path() + " different values");
    }
    return earlier == null;
  }

  private XmlEditor editor(XmlDocument document) {
    return editors.computeIfAbsent(identity(document), unused -> new XmlEditor(document));
  }

  private static Path identity(XmlDocument document) {
    return document.files.real(document.path());
  }
}
