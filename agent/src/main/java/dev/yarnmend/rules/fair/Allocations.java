package dev.yarnmend.rules.fair;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The elements of an allocation file. Nothing outside its text is read. */
final class Allocations {
  private static final int MAX_DEPTH = 200;

  /** One element. */
  static final class Element {
    final String name;
    final int line;
    final @Nullable Element parent;
    final Map<String, String> attributes = new HashMap<>();
    final List<Element> children = new ArrayList<>();
    final StringBuilder content = new StringBuilder();

    Element(String name, int line, @Nullable Element parent) {
      this.name = name;
      this.line = line;
      this.parent = parent;
    }

    boolean isQueue() {
      return parent != null
          && (name.equals("queue") || name.equals("pool"))
          && (parent.parent == null || parent.isQueue());
    }

    /**
     * Whether it is directly in the root element or in a queue, where the scheduler looks for
     * settings.
     */
    boolean isSetting() {
      return parent != null && !isQueue() && (parent.parent == null || parent.isQueue());
    }

    String attribute(String key) {
      return attributes.getOrDefault(key, "").trim();
    }

    String text() {
      return content.toString().trim();
    }

    /** The last child of that name, which is the one that counts. */
    @Nullable Element child(String childName) {
      Element found = null;
      for (Element child : children) {
        found = child.name.equals(childName) ? child : found;
      }
      return found;
    }

    boolean isParentQueue() {
      return attribute("type").equals("parent") || child("queue") != null || child("pool") != null;
    }

    /** The queue that this is or is in; root outside any. */
    String queuePath() {
      String above = parent == null ? "root" : parent.queuePath();
      boolean isRoot =
          parent != null && parent.parent == null && attribute("name").equalsIgnoreCase("root");
      return isQueue() && !isRoot ? above + "." + attribute("name") : above;
    }
  }

  /**
   * All of them in the order written, the root first; empty where the file does not parse or has a
   * DTD.
   */
  final List<Element> elements = new ArrayList<>();

  @Nullable String failure;
  int failureLine;
  boolean hasDtd;

  Allocations(String text) {
    WstxInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
    try {
      read(factory.createXMLStreamReader(new StringReader(text)));
    } catch (XMLStreamException e) {
      fail(e);
    } catch (WstxLazyException e) {
      fail((XMLStreamException) Objects.requireNonNull(e.getCause()));
    }
  }

  private void fail(XMLStreamException e) {
    elements.clear();
    failure = String.valueOf(e.getMessage()).split("\n", -1)[0].trim();
    failureLine = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber());
  }

  private void read(XMLStreamReader reader) throws XMLStreamException {
    Element open = null;
    while (reader.hasNext() && !hasDtd) {
      int event = reader.next();
      hasDtd = event == XMLStreamConstants.DTD;
      if (event == XMLStreamConstants.START_ELEMENT) {
        Element element =
            new Element(reader.getLocalName(), reader.getLocation().getLineNumber(), open);
        for (int i = 0; i < reader.getAttributeCount(); i++) {
          element.attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        if (open != null) {
          open.children.add(element);
        }
        elements.add(element);
        open = element;
      } else if (open != null && event == XMLStreamConstants.END_ELEMENT) {
        open = open.parent;
      } else if (open != null
          && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
        open.content.append(reader.getText());
      }
    }
  }
}
