package dev.yarnmend.rules.file;

import dev.yarnmend.config.ReadFailure;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Rule;
import java.util.Arrays;
import java.util.List;

/** Faults of whole files. */
public final class FileRules {
  private FileRules() {}

  public static List<Rule> all() {
    return Arrays.asList(
        new FileUnloadable(
            "xml-malformed",
            ReadFailure.Kind.MALFORMED,
            "Correct the XML; rules that need this file cannot run until then",
            Doc.of("A configuration file is not XML that Hadoop can parse.")
                .why(
                    "Every daemon and client that loads the file exits at once. Common causes are a"
                        + " blank line before the XML declaration, a bare `&`, a second root"
                        + " element, and Latin-1 text in a file that does not declare it.")
                .symptom(
                    "error parsing conf",
                    "Illegal to have multiple roots",
                    "Illegal processing instruction target")
                .fix("Manual: only the author knows what the file was meant to say.")
                .source("Hadoop's `Configuration` rejects these files on 2.7.3 to 3.5.0."),
            "yarn-site.xml",
            "<configuration>\n</configuration>\n<configuration>\n</configuration>\n"),
        new FileUnloadable(
            "template-unrendered",
            ReadFailure.Kind.TEMPLATE,
            "Check the files that Puppet, Ansible or the like renders from it",
            Doc.of(
                    "A configuration file is an ERB, Jinja or FreeMarker template that does not"
                        + " parse as XML.")
                .why(
                    "Deployed as it is, it stops every daemon that loads it. In a repository it"
                        + " says nothing reliable about the values that a cluster gets.")
                .symptom("Unexpected character '%' (code 37)")
                .fix("Manual: render the template, and check the result.")
                .source("Hadoop's `Configuration` rejects these files on 3.3.6."),
            "yarn-site.xml",
            "<configuration>\n<% if @ha %>\n<% end %>\n</configuration>\n"),
        new FileUnloadable(
            "include-missing",
            ReadFailure.Kind.MISSING_INCLUDE,
            "Copy the missing file too, or give the include an <xi:fallback/>",
            Doc.of(
                    "A configuration file includes another that does not exist, and has no"
                        + " fallback.")
                .why(
                    "Hadoop refuses the whole file. It usually happens when a client's files are"
                        + " copied without the ones that they include.")
                .symptom("Fetch fail on include for", "An include with href")
                .fix("Manual: the missing content is not known.")
                .source("Hadoop's `Configuration` rejects these files on 2.7.3 to 3.5.0."),
            "core-site.xml",
            "<configuration xmlns:xi=\"http://www.w3.org/2001/XInclude\">\n"
                + "  <xi:include href=\"mounts.xml\"/>\n"
                + "</configuration>\n"),
        new FileOutOfReach(),
        new ElementIgnored());
  }
}
