package dev.yarnmend.rules.fair;

import dev.yarnmend.rules.fair.Allocations.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of an allocation file, by what their text must be. */
final class Vocabulary {
  static final List<String> RESOURCES =
      Arrays.asList(
          "minResources",
          "maxResources",
          "maxChildResources",
          "maxContainerAllocation",
          "queueMaxResourcesDefault");
  static final List<String> WHOLE_NUMBERS =
      Arrays.asList(
          "maxRunningApps",
          "minSharePreemptionTimeout",
          "fairSharePreemptionTimeout",
          "userMaxAppsDefault",
          "queueMaxAppsDefault",
          "defaultMinSharePreemptionTimeout",
          "defaultFairSharePreemptionTimeout");
  static final List<String> NUMBERS =
      Arrays.asList(
          "weight",
          "maxAMShare",
          "fairSharePreemptionThreshold",
          "queueMaxAMShareDefault",
          "defaultFairSharePreemptionThreshold");
  static final List<String> POLICIES =
      Arrays.asList(
          "schedulingPolicy",
          "schedulingMode",
          "defaultQueueSchedulingPolicy",
          "defaultQueueSchedulingMode");
  static final List<String> QUEUE_ACLS = Arrays.asList("aclSubmitApps", "aclAdministerApps");
  private static final List<String> RESERVATION_ACLS =
      Arrays.asList("aclAdministerReservations", "aclListReservations", "aclSubmitReservations");

  private static final List<String> OTHERS = Arrays.asList("reservation", "allowPreemptionFrom");
  private static final List<String> TOP_ONLY =
      Arrays.asList(
          "user",
          "queuePlacementPolicy",
          "reservation-planner",
          "reservation-agent",
          "reservation-policy");

  private Vocabulary() {}

  /** The names that the scheduler reads in a queue, or else at the top. */
  static List<String> names(boolean inQueue) {
    List<String> names = new ArrayList<>(inQueue ? OTHERS : TOP_ONLY);
    names.add("queue");
    for (List<String> kind :
        Arrays.asList(RESOURCES, WHOLE_NUMBERS, NUMBERS, POLICIES, QUEUE_ACLS, RESERVATION_ACLS)) {
      for (String name : kind) {
        if (inQueue != (name.startsWith("default") || name.endsWith("Default"))
            || name.equals("fairSharePreemptionTimeout")) {
          names.add(name);
        }
      }
    }
    return names;
  }

  static boolean isRead(Element setting) {
    return setting.isSetting()
        && names(Objects.requireNonNull(setting.parent).isQueue()).contains(setting.name);
  }

  /** The absolute amount of {@code mb} or {@code vcores} in either syntax, or null. */
  static @Nullable Long amount(String resources, String unit) {
    Matcher amount =
        Pattern.compile(
                "(?i)(?<![\\d.])(\\d{1,18})(?:\\.\\d*)?\\s*"
                    + unit
                    + "|"
                    + unit
                    + "\\s*=\\s*(\\d{1,18})\\s*(?:,|$)")
            .matcher(resources);
    return amount.find() ? Long.valueOf(amount.group(amount.group(1) != null ? 1 : 2)) : null;
  }
}
