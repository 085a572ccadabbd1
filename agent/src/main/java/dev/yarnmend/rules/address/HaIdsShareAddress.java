package dev.yarnmend.rules.address;

import static dev.yarnmend.rules.address.AddressRules.HOSTNAME;

import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;

final class HaIdsShareAddress extends Rule {
  HaIdsShareAddress() {
    super("ha-ids-share-address", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    if (!Deployment.usesHa(view)) {
      return;
    }
    Map<String, String> owners = new HashMap<>();
    for (String id : new LinkedHashSet<>(view.getList(Deployment.RM_IDS))) {
      String key =
          (view.isSet(Keys.RM + "address." + id) ? Keys.RM + "address." : HOSTNAME + ".") + id;
      Address address = Address.of(Values.seen(view, key));
      String place =
          address.host.toLowerCase(Locale.ROOT)
              + ":"
              + (address.port.isEmpty() ? "8032" : address.port);
      String other = address.isRoutable() ? owners.putIfAbsent(place, key) : null;
      if (other != null) {
        context
            .warning(
                key,
                "two ResourceManagers are both at " + place + ", so there is none to fail over to")
            .relatedTo(other)
            .manualFix("Give each id its own host");
      }
    }
  }

  @Override
  public Doc doc() {
    return Doc.of("With ResourceManager HA, two ids have the same host and port.")
        .why(
            "Clients never try the second machine. Unless `yarn.resourcemanager.ha.id` is set, the"
                + " ResourceManager on the named host finds two ids for itself and the other finds"
                + " none, and both exit.")
        .symptom(
            "The HA Configuration has multiple addresses that match local node's address",
            "Can not find valid RM_HA_ID")
        .fix("Manual: the files do not name the other host.")
        .source("Hadoop's `HAUtil`, 3.4.3.")
        .shownBy(
            Example.of(Deployment.HA, "true")
                .with(Deployment.RM_IDS, "rm1,rm2")
                .with(HOSTNAME + ".rm1", "rm1.example.com")
                .with(HOSTNAME + ".rm2", "rm1.example.com"));
  }
}
