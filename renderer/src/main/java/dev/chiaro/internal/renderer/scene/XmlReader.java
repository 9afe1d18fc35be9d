package dev.chiaro.internal.renderer.scene;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** Reads XML into {@link Element}s. It takes no document type, so it opens no other file. */
final class XmlReader extends DefaultHandler2 {
  private record Open(
      FilePlace place, Map<String, String> attributes, StringBuilder text, List<Element> children) {
    Open(FilePlace place) {
      this(place, new LinkedHashMap<>(), new StringBuilder(), new ArrayList<>());
    }
  }

  private final String file;
  private final Deque<Open> open = new ArrayDeque<>();
  private Locator locator = new LocatorImpl();

  private XmlReader(String file) {
    this.file = file;
    open.push(new Open(new FilePlace(file, 1)));
  }

  /** Returns the root. */
  static Element read(String file, InputSource source) throws IOException {
    XmlReader reader = new XmlReader(file);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", reader);
      parser.parse(source, reader);
    } catch (SAXParseException e) {
      throw new FilePlace(file, Math.max(e.getLineNumber(), 1)).error("bad XML: " + e.getMessage());
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return reader.open.element().children.getFirst();
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes) {
    Open element = new Open(new FilePlace(file, locator.getLineNumber()));
    for (int i = 0; i < attributes.getLength(); i++) {
      element.attributes.put(attributes.getQName(i), attributes.getValue(i));
    }
    open.push(element);
  }

  @Override
  public void characters(char[] text, int start, int length) {
    open.element().text.append(text, start, length);
  }

  /** Keeps a comment's line breaks, so that the text after it stays on its lines. */
  @Override
  public void comment(char[] text, int start, int length) {
    open.element().text.append(new String(text, start, length).replaceAll("[^\n]+", " "));
  }

  @Override
  public void endElement(String uri, String localName, String name) {
    Open done = open.pop();
    open.element()
        .children
        .add(new Element(name, done.place, done.attributes, done.text.toString(), done.children));
  }
}
