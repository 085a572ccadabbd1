package dev.yarnmend.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's characters, with what it takes to write them back as the same bytes. */
public final class SourceText {
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml[^>]*?encoding\\s*=\\s*[\"']([^\"']*)[\"']");
  private static final Charset[] MARKED = {
    UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE
  };

  private final String text;
  private final Charset charset;
  private final byte[] byteOrderMark;

  private SourceText(String text, Charset charset, byte[] byteOrderMark) {
    this.text = text;
    this.charset = charset;
    this.byteOrderMark = byteOrderMark;
  }

  public static SourceText of(String text) {
    return new SourceText(text, UTF_8, new byte[0]);
  }

  /** Decodes as an XML parser does: by byte order mark, then by declaration, else as UTF-8. */
  public static SourceText decode(Path file, byte[] bytes) {
    Charset charset = UTF_8;
    byte[] mark = new byte[0];
    for (Charset candidate : MARKED) {
      byte[] candidateMark = "\uFEFF".getBytes(candidate);
      if (startsWith(bytes, candidateMark)) {
        charset = candidate;
        mark = candidateMark;
      } else if (mark.length == 0 && startsWith(bytes, "<?".getBytes(candidate))) {
        charset = candidate;
      }
    }
    if (charset.equals(UTF_8)) {
      charset = declared(file, bytes, mark.length);
    }
    return new SourceText(decodeStrictly(file, bytes, mark.length, charset), charset, mark);
  }

  private static Charset declared(Path file, byte[] bytes, int start) {
    String head =
        new String(bytes, start, Math.min(200, bytes.length - start), StandardCharsets.ISO_8859_1);
    Matcher declaration = DECLARED.matcher(head);
    if (!declaration.lookingAt()) {
      return UTF_8;
    }
    String name = declaration.group(1);
    Charset charset;
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw ReadFailure.malformed(file, 1, "it declares the unknown encoding '" + name + "'");
    }
    if (!new String(bytes, start, 5, charset).equals("<?xml")) {
      throw ReadFailure.malformed(
          file, 1, "it declares the encoding " + name + " but was saved in another");
    }
    return charset;
  }

  private static String decodeStrictly(Path file, byte[] bytes, int start, Charset charset) {
    String text = new String(bytes, start, bytes.length - start, charset);
    int suspect = text.indexOf('\uFFFD');
    if (suspect >= 0) {
      try {
        charset.newDecoder().decode(ByteBuffer.wrap(bytes, start, bytes.length - start));
      } catch (CharacterCodingException e) {
        throw ReadFailure.malformed(
            file,
            text.substring(0, suspect).split("\n", -1).length,
            "it has bytes that are not "
                + charset.name()
                + "; save it in that encoding, or declare the one it has");
      }
    }
    return text;
  }

  private static boolean startsWith(byte[] bytes, byte[] prefix) {
    return bytes.length >= prefix.length
        && Arrays.equals(Arrays.copyOf(bytes, prefix.length), prefix);
  }

  public String text() {
    return text;
  }

  /** Other characters, in the same encoding. */
  public SourceText with(String newText) {
    return new SourceText(newText, charset, byteOrderMark);
  }

  public byte[] bytes() {
    byte[] body = text.getBytes(charset);
    byte[] bytes = Arrays.copyOf(byteOrderMark, byteOrderMark.length + body.length);
    System.arraycopy(body, 0, bytes, byteOrderMark.length, body.length);
    return bytes;
  }

  /** Whether it is stored as UTF-8 or its ASCII subset, as a patch is. */
  public boolean isUtf8() {
    return charset.equals(UTF_8) || Arrays.equals(text.getBytes(UTF_8), text.getBytes(charset));
  }

  public boolean hasByteOrderMark() {
    return byteOrderMark.length > 0;
  }

  boolean canEncode(int codePoint) {
    return codePoint < 0x80
        || charset.newEncoder().canEncode(new String(Character.toChars(codePoint)));
  }

  /** The line end that the file uses first. */
  String newline() {
    int feed = text.indexOf('\n');
    if (feed < 0) {
      return text.indexOf('\r') < 0 ? "\n" : "\r";
    }
    return feed > 0 && text.charAt(feed - 1) == '\r' ? "\r\n" : "\n";
  }
}
