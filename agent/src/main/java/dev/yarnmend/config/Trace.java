package dev.yarnmend.config;

import dev.yarnmend.Internal;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --verbose} prints: one masked line for each request, file, skipped rule and
 * transition. It belongs to a thread and those that it starts, so that commands in one JVM keep
 * apart.
 */
@Internal
public final class Trace implements AutoCloseable {
  /** Starts each line on stderr. */
  public static final String PREFIX = "verbose: ";

  private static final ThreadLocal<@Nullable Consumer<String>> SINK =
      new InheritableThreadLocal<>();

  private Trace() {}

  /** Sends this thread's lines to the sink until the result is closed; null drops them. */
  public static Trace to(@Nullable Consumer<String> sink) {
    SINK.set(sink);
    return new Trace();
  }

  /** Joins the parts with blanks. Never give it a header or a body. */
  public static void log(Object... parts) {
    Consumer<String> sink = SINK.get();
    if (sink != null) {
      sink.accept(
          Secrets.mask(Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining(" "))));
    }
  }

  @Override
  public void close() {
    SINK.remove();
  }
}
