package dev.yarnmend.queues;

import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Resources;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The limits in a Fair Scheduler allocation file, which {@code fs2cs} drops. */
public final class FairMaximums {
  private static final Pattern PERCENT =
      Pattern.compile(
          "^(\\d+(?:\\.\\d*)?)%$|(?<![\\d.=])(\\d+(?:\\.\\d*)?)%memory|memory-mb=(\\d+(?:\\.\\d*)?)%");
  private static final Pattern MEGABYTES =
      Pattern.compile("(?<![\\d.=])(\\d{1,15})(?:\\.\\d*)?mb|memory-mb=(\\d{1,15})(?:mi?)?(?:,|$)");

  private final Map<String, String> maximums = new HashMap<>();
  private final Map<String, String> childMaximums = new HashMap<>();
  private final Set<String> withMinimum = new LinkedHashSet<>();
  private @Nullable String fallback;

  private FairMaximums() {}

  public static FairMaximums read(Path file) {
    XMLInputFactory factory = XMLInputFactory.newInstance();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    FairMaximums limits = new FairMaximums();
    try {
      limits.read(
          factory.createXMLStreamReader(new ByteArrayInputStream(FileSource.require(file))), file);
    } catch (XMLStreamException e) {
      throw new Refusal(
          file
              + " is not well-formed XML"
              + (e.getLocation() == null ? "" : " (line " + e.getLocation().getLineNumber() + ")"),
          e);
    }
    return limits;
  }

  private void read(XMLStreamReader xml, Path file) throws XMLStreamException {
    Deque<String> paths = new ArrayDeque<>();
    while (xml.hasNext()) {
      int event = xml.next();
      String element = xml.isStartElement() || xml.isEndElement() ? xml.getLocalName() : "";
      if (element.equals("queue") || element.equals("pool")) {
        if (event == XMLStreamConstants.END_ELEMENT) {
          paths.pop();
        } else {
          String name = String.valueOf(xml.getAttributeValue(null, "name")).trim();
          paths.push(
              paths.isEmpty()
                  ? (name.equalsIgnoreCase("root") ? "root" : "root." + name)
                  : paths.peek() + "." + name);
        }
      } else if (xml.isStartElement()) {
        take(element, paths.isEmpty() ? "" : paths.getFirst(), xml, file);
      }
    }
  }

  private void take(String element, String path, XMLStreamReader xml, Path file)
      throws XMLStreamException {
    if (element.equals("maxResources")) {
      maximums.put(path, xml.getElementText());
    } else if (element.equals("maxChildResources")) {
      childMaximums.put(path, xml.getElementText());
    } else if (element.equals("queueMaxResourcesDefault")) {
      fallback = xml.getElementText();
    } else if (element.equals("minResources")) {
      withMinimum.add(path);
    } else if (element.equals("include")) {
      throw new Refusal(
          file + " includes another file, whose maximums would be missed; put them in one file");
    }
  }

  /** Adds each maximum to what {@code fs2cs} wrote, as a percentage of the parent's. */
  public void restore(
      Map<String, String> converted, @Nullable Resources cluster, Proposal proposal) {
    Map<String, Double> limits = new HashMap<>(Collections.singletonMap("root", 1.0));
    Deque<String> pending = new ArrayDeque<>(Collections.singleton("root"));
    while (!pending.isEmpty()) {
      String parent = pending.remove();
      double above = limits.getOrDefault(parent, 1.0);
      for (String name :
          Lists.trimmed(converted.getOrDefault(QueueTree.key(parent, "queues"), ""))) {
        String path = parent + "." + name;
        String own = maximums.getOrDefault(path, childMaximums.getOrDefault(parent, fallback));
        double limit = own == null ? above : Math.min(above, fraction(own, path, cluster));
        limits.put(path, limit);
        pending.add(path);
        if (limit < above) {
          converted.put(
              QueueTree.key(path, QueueNode.MAXIMUM), Decimals.of(100 * limit / above, 3));
          proposal.note(
              "the maximums are restored as percentages, by their memory; cores follow in"
                  + " proportion");
        }
      }
      String dynamic = childMaximums.getOrDefault(parent, fallback);
      if (dynamic != null
          && above > 0
          && "true".equals(converted.get(QueueTree.key(parent, QueueTree.FLEXIBLE)))) {
        converted.put(
            QueueTree.key(parent, "auto-queue-creation-v2.template." + QueueNode.MAXIMUM),
            Decimals.of(100 * Math.min(1, fraction(dynamic, parent, cluster) / above), 3));
      }
    }
    if (maximums.containsKey("root")) {
      proposal.note("the maxResources of root are dropped: root has the whole cluster");
    }
    if (!withMinimum.isEmpty()) {
      proposal.note(
          "the minResources of "
              + Lists.prose(withMinimum)
              + " are dropped: weights alone decide the shares");
    }
  }

  /** The part of the cluster's memory; all of it where only other resources are limited. */
  private static double fraction(String text, String path, @Nullable Resources cluster) {
    String compact =
        text.toLowerCase(Locale.ROOT)
            .replaceAll("\\s", "")
            .replace("cpu", "cpu,")
            .replace("vcores", ",vcores");
    Matcher percent = PERCENT.matcher(compact);
    if (percent.find()) {
      return number(percent) / 100;
    }
    Matcher megabytes = MEGABYTES.matcher(compact);
    if (!megabytes.find()) {
      if (compact.contains("=") && !compact.contains("memory")) {
        return 1;
      }
      throw new Refusal(
          "cannot read the memory in the maximum of " + path + ", '" + text.trim() + "'");
    }
    if (cluster == null) {
      throw new Refusal(
          "the maximum of "
              + path
              + " is in MB, so the cluster's size is needed; give --cluster-resource"
              + " MEMORY_MB,VCORES");
    }
    return number(megabytes) / cluster.memory();
  }

  private static double number(Matcher matcher) {
    int group = 1;
    while (matcher.group(group) == null) {
      group++;
    }
    return Double.parseDouble(matcher.group(group));
  }
}
