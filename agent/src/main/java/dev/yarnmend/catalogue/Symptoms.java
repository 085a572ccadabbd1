package dev.yarnmend.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds many texts at once in a stream of any length, in one pass and constant memory (Aho and
 * Corasick's automaton). Any run of white space matches any other, so a message may be wrapped.
 */
public final class Symptoms {
  /** Where and how often one text appeared. */
  public static final class Sighting {
    public final String text;
    public final long firstLine;
    private long count;
    private final Set<String> sequels = new LinkedHashSet<>();

    Sighting(String text, long firstLine) {
      this.text = text;
      this.firstLine = firstLine;
    }

    /**
     * What follows the text on its lines; empty text stands for lines that are not kept. It may
     * hold a secret, so it is for matching and never for showing.
     */
    public Set<String> sequels() {
      return Collections.unmodifiableSet(sequels);
    }

    private void add(CharSequence sequel) {
      sequels.add(sequels.size() < MAX_SEQUELS ? sequel.toString() : "");
    }

    public long count() {
      return count;
    }
  }

  private static final int MAX_SEQUELS = 50;
  private static final int SEQUEL_LENGTH = 200;

  /** Printable ASCII from the space on, and one letter for every other byte. */
  private static final int LETTERS = 96;

  private final List<String> texts;
  private final int[] next;

  /** For each state, the text that ends there, counted from 1. */
  private final int[] ends;

  /** For each state, the nearest state that ends a shorter text at the same place. */
  private final int[] shorter;

  public Symptoms(Collection<String> wanted) {
    texts = new ArrayList<>(new LinkedHashSet<>(wanted));
    int most = 1 + texts.stream().mapToInt(text -> text.getBytes(UTF_8).length).sum();
    next = new int[most * LETTERS];
    ends = new int[most];
    shorter = new int[most];
    int states = 1;
    for (int i = 0; i < texts.size(); i++) {
      int state = 0;
      for (byte b : texts.get(i).trim().replaceAll("\\s+", " ").getBytes(UTF_8)) {
        int slot = state * LETTERS + letter(b);
        next[slot] = next[slot] == 0 ? states++ : next[slot];
        state = next[slot];
      }
      ends[state] = i + 1;
    }
    link(new int[states]);
  }

  private void link(int[] fallback) {
    Deque<Integer> waiting = new ArrayDeque<>(Collections.singleton(0));
    while (!waiting.isEmpty()) {
      int state = waiting.remove();
      for (int letter = 0; letter < LETTERS; letter++) {
        int child = next[state * LETTERS + letter];
        int otherwise = state == 0 ? 0 : next[fallback[state] * LETTERS + letter];
        if (child == 0) {
          next[state * LETTERS + letter] = otherwise;
        } else {
          fallback[child] = otherwise;
          shorter[child] = ends[otherwise] != 0 ? otherwise : shorter[otherwise];
          waiting.add(child);
        }
      }
    }
  }

  private static int letter(byte b) {
    return b < 0 ? LETTERS - 1 : Math.max(0, b - ' ');
  }

  /** The texts that appear, in the order of their first appearance. */
  public List<Sighting> find(InputStream log) throws IOException {
    Map<Integer, Sighting> found = new LinkedHashMap<>();
    byte[] buffer = new byte[1 << 16];
    Map<Sighting, StringBuilder> open = new LinkedHashMap<>();
    long line = 1;
    int state = 0;
    int last = 0;
    for (int length = log.read(buffer); length >= 0; length = log.read(buffer)) {
      for (int i = 0; i < length; i++) {
        int letter = letter(buffer[i]);
        line += buffer[i] == '\n' ? 1 : 0;
        if (!open.isEmpty() && buffer[i] != 0) {
          follow(open, buffer[i]);
        }
        // Passing over zero bytes reads the ASCII in UTF-16 as well.
        if (letter == 0 && (last == 0 || buffer[i] == 0)) {
          continue;
        }
        last = letter;
        state = next[state * LETTERS + letter];
        for (int hit = ends[state] != 0 ? state : shorter[state]; hit != 0; hit = shorter[hit]) {
          found.putIfAbsent(hit, new Sighting(texts.get(ends[hit] - 1), line));
          Sighting sighting = Objects.requireNonNull(found.get(hit));
          sighting.count++;
          open.putIfAbsent(sighting, new StringBuilder());
        }
      }
    }
    follow(open, (byte) '\n');
    return new ArrayList<>(found.values());
  }

  /** Adds a byte to the sequels that are being read, and keeps those that it ends. */
  private static void follow(Map<Sighting, StringBuilder> open, byte b) {
    open.entrySet()
        .removeIf(
            sequel -> {
              if (b != '\n' && sequel.getValue().length() < SEQUEL_LENGTH) {
                sequel.getValue().append((char) (b & 0xff));
                return false;
              }
              sequel.getKey().add(sequel.getValue());
              return true;
            });
  }
}
