package dev.yarnmend.target.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.yarnmend.config.Limits;
import dev.yarnmend.config.Refusal;
import dev.yarnmend.config.Secrets;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.PercentCodec;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Requests to managers and daemons: with timeouts, verified TLS, cookies, a limit on the reply, and
 * retries of reads only. Redirects are not followed, so that a login goes nowhere else.
 */
public final class Http implements AutoCloseable {
  private static final int READ_ATTEMPTS = 3;
  private static final long FIRST_PAUSE_MILLIS = 200;

  private final Login login;
  private final boolean sendsPassword;
  private final CloseableHttpClient client;
  private @Nullable String basic;

  private Http(Login login, boolean sendsPassword, Duration timeout) {
    this.login = login;
    this.sendsPassword = sendsPassword;
    PoolingHttpClientConnectionManagerBuilder connections =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(Timeout.ofMilliseconds(Math.min(10_000, timeout.toMillis())))
                    .setSocketTimeout(Timeout.of(timeout))
                    .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                    .build());
    Path truststore = login.truststore();
    if (truststore != null) {
      connections.setTlsSocketStrategy(new DefaultClientTlsStrategy(Trust.of(truststore)));
    }
    client =
        HttpClients.custom()
            .setConnectionManager(connections.build())
            .setUserAgent("yarnmend")
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setAuthenticationEnabled(false)
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .build();
  }

  /** For a manager: the user's password goes with every request. */
  public static Http forManager(Login login, Duration timeout) {
    return new Http(login, true, timeout);
  }

  /** For YARN's daemons, which never get the password. */
  public static Http forDaemons(Login login, Duration timeout) {
    return new Http(login, false, timeout);
  }

  /** Checks a URL that the operator gave, and returns it without a final slash. */
  public static String baseUrl(String url) {
    if (url.contains("@")) {
      throw new Refusal(
          "a URL must not hold a login; use --user, with the password in YARNMEND_PASSWORD or"
              + " --password-file");
    }
    try {
      URI uri = new URI(url.trim());
      String authority = uri.getRawAuthority();
      if (String.valueOf(uri.getScheme()).matches("(?i)https?")
          && authority != null
          && authority.matches("(\\[.*\\]|[^:]+)(:\\d{1,5})?")
          && uri.getPort() <= 0xFFFF) {
        return (uri.getScheme() + "://" + authority).toLowerCase(Locale.ROOT)
            + uri.getRawPath().replaceFirst("/+$", "");
      }
    } catch (URISyntaxException e) {
      throw new Refusal("the URL is malformed: " + e.getReason(), e);
    }
    throw new Refusal("'" + Secrets.mask(url) + "' is not a URL such as https://host:8443");
  }

  /** Makes any text one path segment or query value. */
  public static String encode(String text) {
    return PercentCodec.encode(text, UTF_8);
  }

  /** A read, repeated a few times after a lost connection or a 502, 503 or 504. */
  public Reply get(String url, Map<String, String> headers) {
    for (int attempt = 1; ; attempt++) {
      try {
        Reply reply = send("GET", url, headers, null);
        if (!reply.isUnavailable() || attempt == READ_ATTEMPTS) {
          return reply;
        }
      } catch (NoReply e) {
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
      pause(FIRST_PAUSE_MILLIS << (attempt - 1));
    }
  }

  /** As {@link #send}, but after a 502, 503 or 504 nobody knows whether the write was made. */
  public Reply write(String method, String url, Map<String, String> headers, String body) {
    Reply reply = send(method, url, headers, body);
    if (reply.isUnavailable()) {
      throw new NoReply(
          "no reply from the manager: a gateway answered "
              + reply.request()
              + " with "
              + reply.status());
    }
    return reply;
  }

  /** One request, never repeated. It has a Content-Type only if the headers give one. */
  public Reply send(String method, String url, Map<String, String> headers, @Nullable String body) {
    URI uri = URI.create(url);
    Reply reply = exchange(method, uri, headers, body, basicHeader());
    if (reply.status() == 401
        && reply.header("WWW-Authenticate").startsWith("Negotiate")
        && basic == null) {
      return exchange(
          method, uri, headers, body, Spnego.header(login, String.valueOf(uri.getHost())));
    }
    return reply;
  }

  private @Nullable String basicHeader() {
    if (basic == null && sendsPassword && login.user() != null) {
      basic =
          "Basic "
              + Base64.getEncoder()
                  .encodeToString((login.user() + ":" + login.password().get()).getBytes(UTF_8));
    }
    return basic;
  }

  private Reply exchange(
      String method,
      URI uri,
      Map<String, String> headers,
      @Nullable String body,
      @Nullable String authorization) {
    HttpUriRequestBase request = new HttpUriRequestBase(method, uri);
    headers.forEach(request::setHeader);
    if (authorization != null) {
      request.setHeader("Authorization", authorization);
    }
    if (body != null) {
      request.setEntity(new ByteArrayEntity(body.getBytes(UTF_8), null));
    }
    String server = uri.getScheme() + "://" + uri.getRawAuthority();
    try {
      return client.execute(
          request, response -> read(request, method + " " + server + uri.getRawPath(), response));
    } catch (SSLException e) {
      String message = String.valueOf(e.getMessage());
      if (e instanceof SSLHandshakeException
          || e instanceof SSLPeerUnverifiedException
          || isPlainText(message)) {
        throw new Refusal("TLS with " + server + " failed: " + tlsCause(message), e);
      }
      // Java 8 reports a connection that broke after the handshake in this way.
      throw new NoReply("no reply from " + server + ": " + message, e);
    } catch (UnknownHostException e) {
      throw new NoReply("cannot reach " + server + ": the host name is unknown", e);
    } catch (IOException e) {
      throw new NoReply(
          "no reply from "
              + server
              + ": "
              + Refusal.causeOf(e).replaceFirst("^Connect to .* failed: ", ""),
          e);
    }
  }

  private static String tlsCause(String message) {
    if (message.contains("PKIX")) {
      return "its certificate is not trusted; give its authority with --truststore";
    }
    return isPlainText(message) ? "it speaks plain HTTP on that port" : message;
  }

  private static boolean isPlainText(String message) {
    return message.contains("plaintext") || message.contains("unrecognized SSL");
  }

  private static Reply read(HttpUriRequestBase request, String label, ClassicHttpResponse response)
      throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Header header : response.getHeaders()) {
      headers.putIfAbsent(header.getName(), header.getValue());
    }
    int tooMany = Limits.REPLY_BYTES + 1;
    byte[] body =
        response.getEntity() == null
            ? new byte[0]
            : Limits.read(
                BoundedInputStream.builder()
                    .setInputStream(response.getEntity().getContent())
                    .setMaxCount(tooMany)
                    .get(),
                tooMany);
    if (body.length == tooMany) {
      // Closing the reply would otherwise read the rest of it, however long.
      request.abort();
      throw new Refusal(
          "the reply to "
              + label
              + " is larger than the limit of "
              + (Limits.REPLY_BYTES >> 20)
              + " MiB");
    }
    return new Reply(label, response.getCode(), headers, body);
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("interrupted", e);
    }
  }

  @Override
  public void close() {
    client.close(CloseMode.IMMEDIATE);
  }
}
