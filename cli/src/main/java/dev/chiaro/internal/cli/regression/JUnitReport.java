package dev.chiaro.internal.cli.regression;

import dev.chiaro.internal.cli.regression.Outcome.Verdict;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Outcomes as the JUnit XML that CI servers read. A case's back end stands as its class. */
public final class JUnitReport {
  /** What XML 1.0 cannot hold, even as a reference. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private JUnitReport() {}

  public static void write(List<Outcome> outcomes, Path file) {
    OutputFile.write(
        file,
        out -> {
          try {
            XMLStreamWriter xml =
                XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            suite(outcomes, xml);
            xml.flush();
          } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
          }
        });
  }

  private static void suite(List<Outcome> outcomes, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "chiaro test");
    xml.writeAttribute("tests", Integer.toString(outcomes.size()));
    xml.writeAttribute("failures", count(outcomes, Verdict.FAILED));
    xml.writeAttribute("errors", count(outcomes, Verdict.BROKEN));
    xml.writeAttribute(
        "time",
        seconds(outcomes.stream().map(Outcome::time).reduce(Duration.ZERO, Duration::plus)));
    for (Outcome outcome : outcomes) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", outcome.backend());
      xml.writeAttribute("name", text(outcome.tested().file().toString()));
      xml.writeAttribute("time", seconds(outcome.time()));
      if (!outcome.isGood()) {
        xml.writeStartElement(outcome.verdict() == Verdict.FAILED ? "failure" : "error");
        xml.writeAttribute("message", text(outcome.details().getFirst()));
        xml.writeCharacters(text(String.join("\n", outcome.details())));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
  }

  private static String count(List<Outcome> outcomes, Verdict verdict) {
    return Long.toString(outcomes.stream().filter(it -> it.verdict() == verdict).count());
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.3f", time.toMillis() / 1e3);
  }

  private static String text(String any) {
    return UNWRITABLE.matcher(any).replaceAll("\uFFFD");
  }
}
