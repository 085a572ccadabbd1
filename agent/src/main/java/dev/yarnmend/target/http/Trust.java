package dev.yarnmend.target.http;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** TLS against a private authority. */
final class Trust {
  /** CertificateFactory fails on a bundle that also holds a key, so it gets one block at a time. */
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----");

  private Trust() {}

  /** A JKS store's certificates can be read without its password, so none is asked for. */
  static SSLContext of(Path truststore) {
    byte[] bytes = FileSource.require(truststore);
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      Matcher pem = PEM.matcher(new String(bytes, StandardCharsets.ISO_8859_1));
      if (pem.find()) {
        store.load(null, null);
        do {
          InputStream encoded =
              new ByteArrayInputStream(pem.group().getBytes(StandardCharsets.ISO_8859_1));
          store.setCertificateEntry(
              "authority-" + store.size(),
              CertificateFactory.getInstance("X.509").generateCertificate(encoded));
        } while (pem.find());
      } else {
        store.load(new ByteArrayInputStream(bytes), null);
      }
      if (!hasCertificate(store)) {
        throw new Refusal(
            "the truststore "
                + truststore
                + " has no certificate that can be read without a password; give it as PEM or JKS");
      }
      return SSLContexts.custom().loadTrustMaterial(store, null).build();
    } catch (GeneralSecurityException | IOException e) {
      throw new Refusal(
          Refusal.Kind.INVALID_INPUT,
          "the truststore " + truststore + " is neither PEM nor JKS: " + e.getMessage(),
          e);
    }
  }

  private static boolean hasCertificate(KeyStore store) throws GeneralSecurityException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.getCertificate(alias) != null) {
        return true;
      }
    }
    return false;
  }
}
