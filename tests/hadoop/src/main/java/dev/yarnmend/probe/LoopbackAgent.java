package dev.yarnmend.probe;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/**
 * Keeps a test's Hadoop off every interface but loopback. MapReduce's application master and the
 * shuffle handler listen on the wildcard address whatever the configuration says.
 */
public final class LoopbackAgent implements ClassFileTransformer {
  /** Constant-pool entries: a tag, a length of two bytes, and the text. */
  private static final String WILDCARD = "\1\0\7" + "0.0.0.0";

  private static final String LOOPBACK = "\1\0\11" + "127.0.0.1";

  public static void premain(String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Field implementation = InetAddress.class.getDeclaredField("impl");
    implementation.setAccessible(true);
    Field anyAddress = implementation.get(null).getClass().getDeclaredField("anyLocalAddress");
    anyAddress.setAccessible(true);
    anyAddress.set(implementation.get(null), InetAddress.getLoopbackAddress());
    instrumentation.addTransformer(new LoopbackAgent());
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
    if (name == null
        || !(name.endsWith("/TaskAttemptListenerImpl") || name.endsWith("/WebApps$Builder"))) {
      return null;
    }
    return new String(code, StandardCharsets.ISO_8859_1)
        .replace(WILDCARD, LOOPBACK)
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
