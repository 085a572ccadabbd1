package dev.yarnmend.config;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A configuration file with its includes followed: its definitions in the order Hadoop applies
 * them.
 */
public final class ConfigTree {
  private static final Pattern URL_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:.*|//.*");

  private final XmlDocument top;
  private final Map<Path, XmlDocument> documents = new LinkedHashMap<>();
  private final Map<Path, Path> includers = new HashMap<>();
  private final List<Definition> definitions = new ArrayList<>();
  private int includeCount;
  private long characters;

  private ConfigTree(XmlDocument top) {
    this.top = top;
    flatten(top, 0);
  }

  /** Loads a file, or returns null if there is none. Throws {@link ReadFailure}. */
  public static @Nullable ConfigTree load(Path file, FileSource files, Dialect dialect) {
    XmlDocument document = parse(file, files, dialect, false);
    return document == null ? null : new ConfigTree(document);
  }

  public static ConfigTree of(XmlDocument document) {
    return new ConfigTree(document);
  }

  public XmlDocument top() {
    return top;
  }

  public List<Definition> definitions() {
    return Collections.unmodifiableList(definitions);
  }

  /** The top document and every included one, by path. */
  public Map<Path, XmlDocument> documents() {
    return Collections.unmodifiableMap(documents);
  }

  /** For each included file, the one that names it. */
  public Map<Path, Path> includers() {
    return Collections.unmodifiableMap(includers);
  }

  /** Of one key's definitions, the one to edit: the first final one, else the last with a value. */
  static @Nullable Definition deciding(List<Definition> ofOneKey) {
    Definition deciding = null;
    for (Definition definition : ofOneKey) {
      if (definition.isFinal) {
        return definition;
      }
      if (deciding == null || definition.value != null || deciding.value == null) {
        deciding = definition;
      }
    }
    return deciding;
  }

  private static @Nullable XmlDocument parse(
      Path file, FileSource files, Dialect dialect, boolean included) {
    byte[] bytes = read(files, file);
    return bytes == null
        ? null
        : XmlParser.parse(
            new XmlDocument(file, SourceText.decode(file, bytes), dialect, files, included));
  }

  static byte @Nullable [] read(FileSource files, Path file) {
    try {
      return files.read(file);
    } catch (IOException e) {
      throw ReadFailure.outOfReach(file, 0, Refusal.causeOf(e));
    }
  }

  /** The local file that an include or entity names. Anything on the network is refused. */
  static Path locate(String href, Path base, Path from, int line) {
    try {
      if (href.startsWith("file:")) {
        URI uri = new URI(href.replace(" ", "%20"));
        if (uri.getAuthority() == null) {
          return base.resolveSibling(uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath());
        }
      } else if (!URL_SCHEME.matcher(href).matches()) {
        return base.resolveSibling(href);
      }
    } catch (URISyntaxException | InvalidPathException e) {
      throw ReadFailure.missingInclude(from, line, "'" + href + "' is not a file name");
    }
    throw ReadFailure.outOfReach(
        from, line, "it names " + Secrets.mask(href) + ", and nothing is fetched from the network");
  }

  private void flatten(XmlDocument document, int depth) {
    if (documents.putIfAbsent(document.path(), document) == null) {
      characters += document.text().length();
    }
    if (characters > Limits.FILE_BYTES) {
      throw ReadFailure.outOfReach(
          top.path(), 0, "with its includes " + Limits.tooLarge(Limits.FILE_BYTES).getMessage());
    }
    List<Definition> own =
        document.dialect == Dialect.STREAM_3_1_1 ? new ArrayList<>() : definitions;
    Set<Include> unused = new HashSet<>();
    int next = 0;
    for (Include include : document.includes) {
      if (unused.contains(include.parent)) {
        unused.add(include);
        continue;
      }
      own.addAll(document.definitions.subList(next, include.position));
      next = include.position;
      XmlDocument included = follow(include, document, depth);
      if (included != null) {
        includers.putIfAbsent(included.path(), document.path());
        flatten(included, depth + 1);
        unused.add(include);
        next = include.fallbackEnd;
      }
    }
    own.addAll(document.definitions.subList(next, document.definitions.size()));
    if (document.dialect == Dialect.STREAM_3_1_1) {
      definitions.addAll(own);
    }
    if (definitions.size() > Limits.PROPERTIES) {
      throw ReadFailure.outOfReach(
          top.path(), 0, "with its includes it has more than " + Limits.PROPERTIES + " properties");
    }
  }

  private @Nullable XmlDocument follow(Include include, XmlDocument from, int depth) {
    boolean dom = from.dialect == Dialect.DOM;
    if (dom && include.hasPointer) {
      throw ReadFailure.outOfReach(
          from.path(),
          include.line,
          "its include has an xpointer, which this Hadoop honours and yarnmend does not");
    }
    Path file = locate(include.href, dom ? from.path() : top.path(), from.path(), include.line);
    if (depth >= Limits.INCLUDE_DEPTH && documents.containsKey(file)) {
      throw ReadFailure.malformed(
          from.path(), include.line, "its include of '" + include.href + "' leads back to itself");
    }
    if (depth >= Limits.INCLUDE_DEPTH || ++includeCount > Limits.INCLUDES) {
      throw ReadFailure.outOfReach(
          from.path(),
          include.line,
          "its includes pass the limit of "
              + Limits.INCLUDES
              + ", or of "
              + Limits.INCLUDE_DEPTH
              + " levels");
    }
    XmlDocument included =
        documents.containsKey(file)
            ? documents.get(file)
            : parse(file, from.files, from.dialect, true);
    if (included == null && !include.hasFallback) {
      throw ReadFailure.missingInclude(
          from.path(),
          include.line,
          "it includes '" + include.href + "', which does not exist, and has no fallback");
    }
    return included;
  }
}
