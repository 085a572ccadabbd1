package dev.yarnmend.target.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.http.Http;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Release 0.1's name for {@link dev.yarnmend.connector.yarn.HttpPages}.
 *
 * @deprecated use that
 */
@Deprecated
public final class HttpPages implements DaemonPages {
  private final DaemonPages pages;

  public HttpPages(Cluster cluster, List<String> given, Http http) {
    pages = new dev.yarnmend.connector.yarn.HttpPages(cluster, given, http);
  }

  @Override
  public NodeList nodes() {
    return pages.nodes();
  }

  @Override
  public JsonNode scheduler() {
    return pages.scheduler();
  }

  @Override
  public Vitals vitals(Daemon daemon) {
    return pages.vitals(daemon);
  }

  @Override
  public Optional<Map<String, String>> conf(Daemon daemon) {
    return pages.conf(daemon);
  }
}
