package dev.yarnmend.rules.address;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.rules.Address;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class HistoryAddressStale extends Rule {

  HistoryAddressStale() {
    super("history-address-stale", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    View view = context.view();
    String listed = AddressRules.onlyHost(context, Role.HISTORYSERVER);
    // Without a role list, the server's own files say where it listens.
    String host =
        listed != null ? listed : context.agreed(Role.HISTORYSERVER, HistoryAddressStale::hostOf);
    Address server = Address.of(host == null ? "" : host);
    if (!server.isRoutable()
        || (listed == null && Deployment.hostsOf(context, Role.HISTORYSERVER).size() > 1)) {
      return;
    }
    List<String> keys =
        view.role() == Role.NODEMANAGER
            ? Collections.singletonList(Keys.LOG_SERVER)
            : view.role() == Role.RESOURCEMANAGER
                ? Collections.emptyList()
                : Arrays.asList(Keys.HISTORY, Keys.HISTORY_WEB);
    for (String key : keys) {
      if (!view.isSet(key)) {
        continue;
      }
      Address address = Address.of(view, key);
      String raw = view.written(key);
      // On another port, the log server may be a proxy or a Timeline Server.
      boolean direct =
          !key.equals(Keys.LOG_SERVER)
              || address.port.equals(Address.of(view, Keys.HISTORY_WEB).port);
      if (direct
          && address.isRoutable()
          && address.isNumeric() == server.isNumeric()
          && !address.shortName().equals(server.shortName())
          && raw.contains(address.host)) {
        int at = raw.indexOf(address.host, raw.contains("://") ? raw.indexOf("://") : 0);
        context
            .warning(
                key,
                "this names "
                    + address.host
                    + ", but the history server "
                    + (listed != null ? "runs on " : "listens at ")
                    + server.host
                    + ", so history links lead to the wrong host")
            .subjectAt(address.host, at)
            .relatedTo(key.equals(Keys.HISTORY) ? Keys.HISTORY_WEB : Keys.HISTORY)
            .note(
                "Jobs that have already run keep their old link until they leave the"
                    + " ResourceManager's list")
            .fix(
                listed == null
                        && context.any(
                            Role.HISTORYSERVER, own -> Objects.equals(view.group(), own.group()))
                    ? Fix.manual("Name the history server's present host in both keys")
                    : Fix.unsafe(
                        "Name " + server.host,
                        "the old name may be an alias of that host",
                        view.set(
                            key,
                            raw.substring(0, at)
                                + server.host
                                + raw.substring(at + address.host.length()))));
      }
    }
  }

  private static @Nullable String hostOf(View server) {
    Address address = Address.of(Values.seen(server, Keys.HISTORY));
    return address.isRoutable() ? address.host : null;
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "A history address or the log server's URL names another host than the one that runs"
                + " the history server.")
        .why(
            "After the server has moved, clients that keep the old `mapred-site.xml` give new jobs"
                + " dead links. The link's host comes from `mapreduce.jobhistory.address` and only"
                + " its port from the web address, so both need the change. The truth is the"
                + " manager's role list, or else the history server's own files.")
        .symptom(":10020. Already tried")
        .fix(
            "Unsafe: the host is replaced, though the old name might be an alias. Manual where one"
                + " file contradicts itself.")
        .source(
            "Cloudera's known issues, \"JobHistory URL mismatch after server relocation\"; Hadoop's"
                + " `MRWebAppUtil`.")
        .shownBy(
            Example.of(Keys.HISTORY, "old.example.com:10020")
                .in("historyserver/mapred-site.xml", Keys.HISTORY, "new.example.com:10020"));
  }
}
