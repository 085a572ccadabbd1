package dev.yarnmend.config;

/** The ways in which Hadoop releases read the same file differently. */
public enum Dialect {
  /** Up to 2.8: a DOM walk, which takes any child of the root for a property. */
  DOM,
  /** 2.9 and 2.10: a streaming parser, without {@code ${env.X}}. */
  STREAM_2,
  /** 3.1.1: loses CDATA, and a file's own keys beat those of its includes. */
  STREAM_3_1_1,
  /** Every other Hadoop 3. */
  STREAM_3;

  public static Dialect of(Version hadoop) {
    if (hadoop.major() < 3) {
      return hadoop.atLeast(2, 9) ? STREAM_2 : DOM;
    }
    return hadoop.atLeast(3, 1, 1) && !hadoop.atLeast(3, 1, 2) ? STREAM_3_1_1 : STREAM_3;
  }

  boolean isHadoop3() {
    return this == STREAM_3 || this == STREAM_3_1_1;
  }
}
