package dev.yarnmend.config;

import org.jspecify.annotations.Nullable;

/** An {@code xi:include} element. */
final class Include {
  final String href;
  final int line;
  final int start;

  /** How many of the document's own definitions precede it. */
  final int position;

  /** Definitions from {@link #position} up to here are its fallback. */
  int fallbackEnd;

  int end;
  boolean hasFallback;
  boolean hasPointer;

  /** The include in whose fallback this one stands. */
  @Nullable Include parent;

  Include(String href, int line, int start, int position) {
    this.href = href;
    this.line = line;
    this.start = start;
    this.position = position;
  }
}
