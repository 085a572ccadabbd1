package dev.yarnmend.config;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.EntityDeclaration;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamLocation2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document with Woodstox, by the rules of its {@link Dialect}, noting where each part
 * lies.
 */
final class XmlParser {
  private static final Pattern VALUE_ATTRIBUTE =
      Pattern.compile("\\s+([^\\s=]+)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)')");
  private static final Pattern CUSTOM_ENTITY = Pattern.compile("&(?!#|lt;|gt;|amp;|quot;|apos;)");

  private final XmlDocument document;
  private final boolean dom;
  private final StringBuilder token = new StringBuilder();
  private final Deque<Include> openIncludes = new ArrayDeque<>();
  private @Nullable Definition property;
  private int propertyDepth;
  private int depth;
  private int fieldDepth = -1;
  private int contentStart;
  private int fieldLine;
  private boolean inName;
  private long characters;
  private boolean sawConfiguration;
  private boolean inEntity;

  /** For the DOM walk, which takes a field's first node only: 0 none yet, else its event type. */
  private int firstNode;

  private boolean firstNodeEnded;

  private XmlParser(XmlDocument document) {
    this.document = document;
    this.dom = document.dialect == Dialect.DOM;
  }

  /** Fills the document in from its text. Throws {@link ReadFailure}. */
  static XmlDocument parse(XmlDocument document) {
    XmlParser parser = new XmlParser(document);
    try {
      parser.read();
    } catch (XMLStreamException e) {
      throw XmlErrors.explain(document, e, parser.mayQuote());
    } catch (WstxLazyException e) {
      throw XmlErrors.explain(
          document, (XMLStreamException) Objects.requireNonNull(e.getCause()), parser.mayQuote());
    }
    return document;
  }

  /** An include or entity can name any file, so errors quote only what is plainly configuration. */
  private boolean mayQuote() {
    return !document.usesExternalEntities && (!document.included || sawConfiguration);
  }

  private void read() throws XMLStreamException {
    WstxInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.ELEMENT_DEPTH);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, Limits.ENTITY_EXPANSIONS);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.VALUE_CHARS);
    factory.setXMLResolver((publicId, systemId, base, namespace) -> externalEntity(systemId));
    XMLStreamReader2 reader =
        (XMLStreamReader2) factory.createXMLStreamReader(new StringReader(document.text()));
    while (reader.hasNext()) {
      int event = reader.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        start(reader);
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        end(reader);
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text(reader, event);
      } else if (event == XMLStreamConstants.DTD) {
        rememberEntities(reader);
      }
    }
  }

  private InputStream externalEntity(String systemId) {
    document.usesExternalEntities = true;
    if (property != null && fieldDepth >= 0) {
      refuseForeignName(inName);
      property.fromExternalEntity = true;
    }
    Path file = ConfigTree.locate(systemId, document.path(), document.path(), 0);
    byte[] bytes = ConfigTree.read(document.files, file);
    if (bytes == null) {
      throw ReadFailure.missingInclude(
          document.path(), 0, "its external entity or DTD '" + systemId + "' does not exist");
    }
    return new ByteArrayInputStream(bytes);
  }

  private void rememberEntities(XMLStreamReader2 reader) {
    Object declared = reader.getProperty("javax.xml.stream.entities");
    if (declared instanceof List) {
      for (Object item : (List<?>) declared) {
        EntityDeclaration entity = (EntityDeclaration) item;
        if (entity.getReplacementText() != null) {
          document.entities.put(entity.getName(), entity.getReplacementText());
        }
      }
    }
  }

  private void start(XMLStreamReader2 reader) throws XMLStreamException {
    depth++;
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      count(reader.getAttributeValue(i).length());
    }
    String element = reader.getLocalName();
    XMLStreamLocation2 at = reader.getLocationInfo().getStartLocation();
    int offset = at.getCharacterOffset();
    inEntity =
        reader.getLocationInfo().getCurrentLocation().getContext() != null
            || at.getContext() != null;
    firstNodeEnded = true;
    sawConfiguration |= element.equals("configuration") || element.equals("property");
    if (depth == 1) {
      document.rootName = reader.getPrefixedName();
    }
    if (element.equals("include")
        && reader.getAttributeValue(null, "href") != null
        && (!dom || isXInclude(reader))) {
      Include include =
          new Include(
              reader.getAttributeValue(null, "href"),
              at.getLineNumber(),
              offset,
              document.definitions.size());
      include.hasPointer = reader.getAttributeValue(null, "xpointer") != null;
      include.parent = openIncludes.peek();
      document.includes.add(include);
      openIncludes.push(include);
    } else if (element.equals("fallback") && !openIncludes.isEmpty()) {
      openIncludes.element().hasFallback = true;
    } else if (startsProperty(element)) {
      startProperty(reader, at);
    } else if (property != null && isField(element) && (!dom || depth == propertyDepth + 1)) {
      token.setLength(0);
      fieldDepth = depth;
      inName = element.equals("name");
      fieldLine = at.getLineNumber();
      contentStart = (int) reader.getLocationInfo().getEndingCharOffset();
      firstNode = 0;
      firstNodeEnded = false;
    } else if (property != null && !inEntity && resemblesValue(element)) {
      property.strayElement = element;
    } else if (property == null && !inEntity && element.equals("value") && mayQuote()) {
      document.orphanLines.add(at.getLineNumber());
    }
  }

  private static boolean resemblesValue(String element) {
    return element.length() <= "values".length() && element.regionMatches(true, 0, "v", 0, 1);
  }

  private static boolean isXInclude(XMLStreamReader2 reader) {
    return "http://www.w3.org/2001/XInclude".equals(reader.getNamespaceURI());
  }

  private boolean startsProperty(String element) {
    if (!dom) {
      return element.equals("property");
    }
    return property == null && !element.equals("configuration") && (depth > 1 || document.included);
  }

  private static boolean isField(String element) {
    return element.equals("name") || element.equals("value") || element.equals("final");
  }

  private void startProperty(XMLStreamReader2 reader, XMLStreamLocation2 at)
      throws XMLStreamException {
    Definition definition = new Definition(document.path());
    property = definition;
    propertyDepth = depth;
    definition.start = at.getCharacterOffset();
    definition.line = inEntity ? 0 : at.getLineNumber();
    int tagEnd = (int) reader.getLocationInfo().getEndingCharOffset();
    definition.valueStart = tagEnd;
    definition.valueEnd = tagEnd;
    if (inEntity || reader.isEmptyElement()) {
      definition.form = Definition.Form.UNREACHABLE;
    }
    if (inEntity) {
      definition.start = -1;
    }
    if (!dom && reader.getAttributeCount() > 0) {
      definition.name = reader.getAttributeValue(null, "name");
      refuseForeignName(
          !inEntity
              && definition.name != null
              && hasForeignText(definition.start, tagEnd)
              && !document.text().substring(definition.start, tagEnd).contains(definition.name));
      definition.value = reader.getAttributeValue(null, "value");
      definition.isFinal = "true".equals(reader.getAttributeValue(null, "final"));
      if (definition.value != null && !inEntity) {
        locateValueAttribute(definition, tagEnd);
      }
    }
  }

  private void locateValueAttribute(Definition definition, int tagEnd) {
    Matcher attribute = VALUE_ATTRIBUTE.matcher(document.text()).region(definition.start, tagEnd);
    while (attribute.find()) {
      if (attribute.group(1).equals("value")) {
        int group = attribute.group(2) != null ? 2 : 3;
        span(definition, Definition.Form.ATTRIBUTE, attribute.start(group), attribute.end(group));
      }
    }
  }

  private void text(XMLStreamReader2 reader, int event) {
    count(reader.getTextLength());
    if (fieldDepth < 0 || property == null) {
      return;
    }
    if (event == XMLStreamConstants.CDATA && document.dialect == Dialect.STREAM_3_1_1) {
      property.lostCdata = true;
      return;
    }
    if (dom) {
      firstNodeEnded |= firstNode != 0 && (firstNode != event || event == XMLStreamConstants.CDATA);
      firstNode = event;
      if (firstNodeEnded) {
        return;
      }
    }
    token.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
  }

  private void count(int more) {
    characters += more;
    if (characters > Limits.FILE_BYTES || token.length() > Limits.VALUE_CHARS) {
      throw ReadFailure.outOfReach(
          document.path(), fieldLine, "its text expands beyond the limit on size");
    }
  }

  private void end(XMLStreamReader2 reader) throws XMLStreamException {
    int tagStart = (int) reader.getLocationInfo().getStartingCharOffset();
    int tagEnd = (int) reader.getLocationInfo().getEndingCharOffset();
    Definition definition = property;
    if (definition != null && depth == fieldDepth) {
      endField(definition, reader.getLocalName(), tagStart, tagEnd);
      fieldDepth = -1;
    } else if (definition != null && depth == propertyDepth) {
      endProperty(definition, tagEnd);
    } else if (reader.getLocalName().equals("include") && !openIncludes.isEmpty()) {
      Include include = openIncludes.pop();
      include.fallbackEnd = document.definitions.size();
      include.end = tagEnd;
    }
    if (depth == 1) {
      document.rootClose = document.text().startsWith("</", tagStart) ? tagStart : tagEnd - 2;
    }
    depth--;
  }

  private void endField(Definition definition, String field, int tagStart, int tagEnd) {
    boolean reachable = definition.start >= 0 && !inEntity;
    boolean empty = token.length() == 0;
    if (field.equals("final")) {
      definition.isFinal = "true".contentEquals(token) || (dom && empty && definition.isFinal);
    } else if (field.equals("name")) {
      refuseForeignName(
          reachable && hasForeignText(contentStart, Math.max(contentStart, tagStart)));
      String earlier = definition.name;
      definition.name = empty ? earlier : token.toString().trim();
      if (definition.displacedName == null && !Objects.equals(earlier, definition.name)) {
        definition.displacedName = earlier;
      }
      if (reachable
          && definition.form == Definition.Form.NO_CONTENT
          && definition.valueStart == definition.valueEnd) {
        span(definition, Definition.Form.NO_CONTENT, tagEnd, tagEnd);
      }
    } else if (!empty || definition.value == null) {
      definition.value = empty ? null : token.toString();
      if (!reachable) {
        definition.form = Definition.Form.UNREACHABLE;
        return;
      }
      definition.line = fieldLine;
      if (tagEnd == contentStart) {
        span(definition, Definition.Form.NO_CONTENT, tagStart, tagEnd);
      } else {
        span(definition, Definition.Form.CONTENT, contentStart, tagStart);
      }
    }
  }

  private void span(Definition definition, Definition.Form form, int start, int end) {
    definition.form = form;
    definition.valueStart = start;
    definition.valueEnd = end;
    definition.fromExternalEntity |= hasForeignText(start, end);
  }

  /** An external DTD can wrap any file's text in an internal entity. */
  private boolean hasForeignText(int start, int end) {
    return document.usesExternalEntities
        && CUSTOM_ENTITY.matcher(document.text()).region(start, end).find();
  }

  /** A value can be hidden from reports, but a name cannot. */
  private void refuseForeignName(boolean foreign) {
    if (foreign) {
      throw ReadFailure.outOfReach(
          document.path(),
          fieldLine,
          "a property's name has text from another file, which no report may show");
    }
  }

  private void endProperty(Definition definition, int tagEnd) {
    definition.end = tagEnd;
    property = null;
    if (definition.name != null) {
      document.definitions.add(definition);
    } else if (definition.value != null && definition.line > 0) {
      document.orphanLines.add(definition.line);
    }
    if (document.definitions.size() > Limits.PROPERTIES) {
      throw ReadFailure.outOfReach(
          document.path(),
          definition.line,
          "it has more than " + Limits.PROPERTIES + " properties");
    }
  }
}
