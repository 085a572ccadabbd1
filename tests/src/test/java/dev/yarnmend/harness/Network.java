package dev.yarnmend.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** What lies between a stand-in and its client, and mistreats the writes that a test chooses. */
public final class Network {
  /** What happens to one write. */
  public enum Mishap {
    NONE,
    /** It is stored, and the connection closes without a reply. */
    DROP,
    /** It is stored, and the reply comes byte by byte without end. */
    DRIP,
    /** It is stored, and answered with 500. */
    ERROR_AFTER,
    /** It is stored, and answered with a proxy's page and 200. */
    GARBLE,
    /** It is answered with 504, and stored at {@link #deliver}. */
    DELAY,
    /** 429 with Retry-After; it is not stored. */
    THROTTLE,
    /** 503 with Retry-After; it is not stored. */
    BUSY,
    /** 400; it is not stored. */
    REJECT,
    /** 401, for it and every later request. */
    EXPIRE,
    /** It is answered with 200, and not stored. */
    SWALLOW,
    /** No reply, to it or any later request. */
    CUT
  }

  /** A stand-in's reply; without a body, it closes the connection instead. */
  public record Answer(int status, byte[] body) {}

  /** The stand-in's work on a request. */
  public interface Handler {
    Answer answer() throws IOException;
  }

  /** How many writes have been sent, stored or not. */
  public final AtomicInteger writes = new AtomicInteger();

  /** Runs when a write meets a mishap, before anything else. */
  public volatile Runnable atMishap = () -> {};

  private final Queue<Mishap> coming = new ConcurrentLinkedQueue<>();
  private final Queue<Handler> delayed = new ConcurrentLinkedQueue<>();
  private volatile Mishap lasting = Mishap.NONE;

  /** Sets the fate of the next writes, one each, and ends a mishap that lasts. */
  public void next(Mishap... mishaps) {
    lasting = Mishap.NONE;
    coming.clear();
    coming.addAll(List.of(mishaps));
  }

  /** Lets the delayed writes reach the stand-in. */
  public void deliver() throws IOException {
    while (!delayed.isEmpty()) {
      delayed.remove().answer();
    }
  }

  public void carry(HttpExchange exchange, boolean isWrite, Handler handler) throws IOException {
    Mishap mishap = lasting;
    if (isWrite) {
      writes.incrementAndGet();
      if (!coming.isEmpty()) {
        mishap = coming.remove();
        if (mishap != Mishap.NONE) {
          atMishap.run();
        }
      }
    }
    switch (mishap) {
      case NONE -> send(exchange, handler.answer());
      case DROP -> handler.answer();
      case DRIP -> drip(exchange, handler.answer());
      case ERROR_AFTER -> {
        handler.answer();
        send(exchange, new Answer(500, new byte[0]));
      }
      case GARBLE -> {
        handler.answer();
        send(exchange, new Answer(200, new byte[] {'<', 'p', '>'}));
      }
      case DELAY -> {
        delayed.add(handler);
        send(exchange, new Answer(504, new byte[0]));
      }
      case THROTTLE, BUSY -> {
        exchange.getResponseHeaders().set("Retry-After", "1");
        send(exchange, new Answer(mishap == Mishap.BUSY ? 503 : 429, new byte[0]));
      }
      case REJECT -> send(exchange, new Answer(400, new byte[0]));
      case EXPIRE -> {
        lasting = mishap;
        send(exchange, new Answer(401, new byte[0]));
      }
      case SWALLOW -> send(exchange, new Answer(200, "{\"success\":true}".getBytes(UTF_8)));
      default -> lasting = Mishap.CUT;
    }
  }

  private static void send(HttpExchange exchange, Answer answer) throws IOException {
    if (answer.body != null) {
      exchange.sendResponseHeaders(
          answer.status, answer.body.length == 0 ? -1 : answer.body.length);
      exchange.getResponseBody().write(answer.body);
    }
  }

  /** Ends with an exception once the client has hung up. */
  private static void drip(HttpExchange exchange, Answer answer) throws IOException {
    exchange.sendResponseHeaders(answer.status, 0);
    while (true) {
      exchange.getResponseBody().write(' ');
      exchange.getResponseBody().flush();
      LockSupport.parkNanos(50_000_000);
    }
  }
}
