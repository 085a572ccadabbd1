package dev.yarnmend.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Free ports, from below the range that the system hands to outgoing connections. */
public final class Ports {
  private static final AtomicInteger NEXT = new AtomicInteger(new Random().nextInt(20_000));

  private Ports() {}

  public static int free() {
    while (true) {
      int port = 11_000 + NEXT.incrementAndGet() % 20_000;
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return port;
      } catch (IOException taken) {
        continue;
      }
    }
  }

  public static String freeAddress() {
    return "127.0.0.1:" + free();
  }
}
