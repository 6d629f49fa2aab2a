package dev.weft.importer.sheet;

import com.fasterxml.aalto.stax.InputFactoryImpl;

import dev.weft.importer.rows.ZipEntryStream;

import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/// A cursor over one XML document of a workbook's archive. It goes by local names, since the strict and the usual form
/// of XLSX differ in their namespaces.
final class Part implements Closeable {
    /// Spreadsheets shrink to a tenth or a twentieth. One that shrinks far more was made to fill a reader's memory.
    private static final int MOST_EXPANSION = 100;

    private static final long ALWAYS_ALLOWED_BYTES = 16 << 20;

    /// How XLSX writes a character that XML can't hold.
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private static final XMLInputFactory PARSERS = new InputFactoryImpl();

    static {
        PARSERS.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        PARSERS.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        PARSERS.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    }

    private final InputStream bytes;
    private final XMLStreamReader xml;

    private Part(InputStream bytes) throws XMLStreamException {
        this.bytes = bytes;
        xml = PARSERS.createXMLStreamReader(bytes);
    }

    static Part open(Path workbook, String name) throws IOException {
        ZipFile archive = new ZipFile(workbook.toFile());
        try {
            ZipEntry entry =
                    archive.stream()
                            .filter(each -> each.getName().equalsIgnoreCase(name))
                            .findFirst()
                            .orElseThrow(() -> damaged("it lacks " + name));
            // No part is read past the size that is listed for it.
            if (archive.stream().mapToDouble(ZipEntry::getSize).sum()
                    > ALWAYS_ALLOWED_BYTES + MOST_EXPANSION * Files.size(workbook)) {
                throw new IOException(
                        "the workbook unpacks to over %s times its size, which is the limit. Save the sheet as CSV"
                                .formatted(MOST_EXPANSION));
            }
            return new Part(new ZipEntryStream(archive, entry));
        } catch (IOException | XMLStreamException failure) {
            archive.close();
            throw failure instanceof XMLStreamException unsound ? damaged(unsound) : (IOException) failure;
        }
    }

    static IOException damaged(String detail) {
        return new IOException("it can't be read as an XLSX workbook (" + detail + "). Save it again, as XLSX or CSV");
    }

    /// Moves to the next element that starts, at any depth, before one called `parent` ends. Returns its name, or null.
    @Nullable String nextIn(String parent) throws IOException {
        try {
            while (xml.hasNext()) {
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    return xml.getLocalName();
                }
                if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent)) {
                    break;
                }
                if (event == XMLStreamConstants.DTD) {
                    throw damaged("it has a document type");
                }
            }
            return null;
        } catch (XMLStreamException e) {
            throw damaged(e);
        }
    }

    /// Moves to the next element called `name`, if one starts before `parent` ends.
    boolean find(String name, String parent) throws IOException {
        String found;
        do {
            found = nextIn(parent);
        } while (found != null && !found.equals(name));
        return found != null;
    }

    /// The empty text if the element lacks it.
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean isSet(String attribute) {
        return attribute(attribute).equals("1") || attribute(attribute).equals("true");
    }

    /// Reads an element that holds only text.
    String text() throws IOException {
        try {
            return unescape(xml.getElementText());
        } catch (XMLStreamException e) {
            throw damaged(e);
        }
    }

    /// Reads an element whose text may be in runs of several fonts. A guide to its pronunciation is no part of it.
    String richText() throws IOException {
        String parent = xml.getLocalName();
        var text = new StringBuilder();
        for (String name = nextIn(parent); name != null; name = nextIn(parent)) {
            if (name.equals("t")) {
                text.append(text());
            } else if (name.equals("rPh")) {
                find("", name);
            }
        }
        return text.toString();
    }

    /// Reads the rest, so that the checksum is compared.
    void finish() throws IOException {
        bytes.transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(
                                escape ->
                                        Matcher.quoteReplacement(
                                                Character.toString(Integer.parseInt(escape.group(1), 16))))
                : text;
    }

    private static IOException damaged(XMLStreamException failure) {
        return failure.getCause() instanceof IOException unread
                ? unread
                : damaged(String.valueOf(failure.getMessage()).replaceAll("\\s+", " "));
    }
}
