package dev.yarnmend.target.http;

import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** TLS against a private authority. */
final class Trust {
  private Trust() {}

  /** A JKS store's certificates can be read without its password, so none is asked for. */
  static SSLContext of(Path truststore) {
    byte[] bytes = FileSource.require(truststore);
    try {
      KeyStore store = KeyStore.getInstance("JKS");
      if (new String(bytes, StandardCharsets.ISO_8859_1).contains("-----BEGIN CERTIFICATE-----")) {
        store.load(null, null);
        for (Certificate certificate :
            CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(bytes))) {
          store.setCertificateEntry("authority-" + store.size(), certificate);
        }
      } else {
        store.load(new ByteArrayInputStream(bytes), null);
      }
      if (store.size() == 0) {
        throw new Refusal(
            "the truststore "
                + truststore
                + " has no certificate that can be read without a password; give it as PEM or JKS");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new Refusal(
          "the truststore " + truststore + " is neither PEM nor JKS: " + e.getMessage(), e);
    }
  }
}
