package dev.chiaro.internal.runtime.service;

import static java.util.Objects.requireNonNullElse;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.Quota;
import dev.chiaro.internal.runtime.FileAccess;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML documents that one thread's shaders have opened. Nodes are numbered from 1. */
final class Dictionaries {
  private static final int MATCH_BYTES = 32;
  private static final int TREE_BYTES_PER_BYTE = 4;

  /** The first node of a search (0 for none, -1 for a bad document), and what went wrong if any. */
  record Found(int node, String problem) {}

  /** A search starts at a document, or if that is empty at a node. */
  private record Search(ByteString document, int node, String query) {}

  private record Match(Node node, int next) {}

  private final Map<ByteString, Document> documents = new HashMap<>();
  private final List<Match> matches = new ArrayList<>();
  private final Map<Search, Found> searches = new HashMap<>();
  private final Quota quota = new Quota("dictionaries");
  private final BuiltStrings strings;
  private final FileAccess files;
  private long largestTree;

  Dictionaries(BuiltStrings strings, FileAccess files) {
    this.strings = strings;
    this.files = files;
  }

  /** Whether it is time to start afresh, so that a long render never reaches the limit. */
  boolean isCrowded() {
    return quota.used() - largestTree > (Quota.BYTES - largestTree) / 2;
  }

  /**
   * Searches a document: a file if its name ends in {@code .xml}, and otherwise the text itself.
   */
  Found findInDocument(ByteString document, String query) {
    return searches.computeIfAbsent(
        new Search(document, 0, query),
        _ -> {
          quota.spend(document.length() + Quota.OVERHEAD);
          try {
            return search(open(document), query);
          } catch (IOException | SAXException e) {
            String name = isFile(document) ? " \"" + document + "\"" : "";
            return new Found(-1, "Cannot read the XML dictionary" + name + ": " + e.getMessage());
          }
        });
  }

  Found findInNode(int node, String query) {
    Match start = match(node);
    return start == null
        ? new Found(0, "")
        : searches.computeIfAbsent(
            new Search(ByteString.EMPTY, node, query), _ -> search(start.node, query));
  }

  int next(int node) {
    Match match = match(node);
    return match == null ? 0 : match.next;
  }

  /** Reads an attribute, or without a name the node's own text, as found and then the scalars. */
  void value(int node, String attribute, List<Scalar> results, int[] out) {
    Arrays.fill(out, 0, results.size(), 0);
    String text = text(node, attribute);
    if (text == null || (results.getLast() == Scalar.STRING && results.size() > 2)) {
      return;
    }
    out[0] = 1;
    Cursor cursor = new Cursor(text);
    for (int i = 1; i < results.size(); i++) {
      out[i] =
          switch (results.get(i)) {
            case BOOL, INT -> requireNonNullElse(cursor.takeInt(), 0);
            case FLOAT -> Float.floatToRawIntBits(requireNonNullElse(cursor.takeFloat(), 0f));
            case STRING -> strings.intern(text);
          };
      cursor.take(",");
    }
  }

  private @Nullable String text(int node, String attribute) {
    Match match = match(node);
    if (match == null) {
      return null;
    }
    if (attribute.isEmpty()) {
      return requireNonNullElse(match.node.getNodeValue(), "");
    }
    return match.node instanceof Element element && element.hasAttribute(attribute)
        ? element.getAttribute(attribute)
        : null;
  }

  private @Nullable Match match(int node) {
    return node >= 1 && node <= matches.size() ? matches.get(node - 1) : null;
  }

  private Found search(Node start, String query) {
    quota.spend(query.length() + Quota.OVERHEAD);
    NodeList nodes;
    try {
      nodes =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(query, start, XPathConstants.NODESET);
    } catch (XPathExpressionException _) {
      return new Found(0, "dict_find query '" + query + "' is not an XPath to nodes");
    }
    quota.spend((long) MATCH_BYTES * nodes.getLength());
    int first = matches.size() + 1;
    for (int i = 0; i < nodes.getLength(); i++) {
      matches.add(new Match(nodes.item(i), i + 1 < nodes.getLength() ? first + i + 1 : 0));
    }
    return new Found(nodes.getLength() == 0 ? 0 : first, "");
  }

  private static boolean isFile(ByteString document) {
    return document.latin1().endsWith(".xml");
  }

  private Document open(ByteString name) throws IOException, SAXException {
    Document document = documents.get(name);
    if (document == null) {
      try (InputStream in =
          isFile(name)
              ? new FileInputStream(files.toRead(name.toString()).toFile())
              : new ByteArrayInputStream(name.toByteArray())) {
        byte[] xml = in.readNBytes(Quota.BYTES);
        long tree = (long) TREE_BYTES_PER_BYTE * xml.length;
        quota.spend(tree);
        largestTree = Math.max(largestTree, tree);
        document = parser().parse(new ByteArrayInputStream(xml));
      }
      documents.put(name, document);
    }
    return document;
  }

  /** A parser that takes every outside entity and DTD to be empty, and prints nothing. */
  private static DocumentBuilder parser() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setEntityResolver((_, _) -> new InputSource(new StringReader("")));
      parser.setErrorHandler(new DefaultHandler());
      return parser;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
