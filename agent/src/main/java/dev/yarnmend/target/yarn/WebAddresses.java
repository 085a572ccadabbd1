package dev.yarnmend.target.yarn;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import java.util.ArrayList;
import java.util.List;

/**
 * The URLs of daemons' web servers: the host from a manager's role list, the port and scheme from
 * the configuration.
 */
public final class WebAddresses {
  private WebAddresses() {}

  public static String of(View view, String host) {
    boolean history = view.role() == Role.HISTORYSERVER;
    boolean tls =
        view.get(history ? "mapreduce.jobhistory.http.policy" : "yarn.http.policy", "")
            .trim()
            .equals("HTTPS_ONLY");
    String key =
        (history ? "mapreduce.jobhistory" : "yarn." + view.role())
            + (tls ? ".webapp.https.address" : ".webapp.address");
    String address = view.get(key, "");
    if (view.role() == Role.RESOURCEMANAGER
        && view.getBoolean("yarn.resourcemanager.ha.enabled", false)) {
      address = haAddress(view, key, host, address);
    }
    String port = address.substring(address.lastIndexOf(':') + 1).trim();
    if (!port.matches("\\d{1,5}")) {
      port =
          history
              ? (tls ? "19890" : "19888")
              : view.role() == Role.NODEMANAGER ? (tls ? "8044" : "8042") : (tls ? "8090" : "8088");
    }
    return (tls ? "https://" : "http://") + host + ":" + port;
  }

  /**
   * Under HA an id without an address of its own gets the default port, whatever the plain key
   * says.
   */
  private static String haAddress(View view, String key, String host, String plain) {
    for (String id : view.getList("yarn.resourcemanager.ha.rm-ids")) {
      String address = view.get(key + "." + id, "").trim();
      if (address.regionMatches(true, 0, host + ":", 0, host.length() + 1)
          || view.get("yarn.resourcemanager.hostname." + id, "").trim().equalsIgnoreCase(host)) {
        return address;
      }
    }
    return plain;
  }

  /** Every ResourceManager of a managed cluster. */
  public static List<String> resourceManagers(Cluster cluster) {
    List<String> urls = new ArrayList<>();
    for (View view : cluster.views(Role.RESOURCEMANAGER)) {
      view.hosts().forEach(host -> urls.add(of(view, host)));
    }
    return urls;
  }
}
