package dev.yarnmend.rules.queue;

import dev.yarnmend.queues.QueueFault.Kind;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Rule;

/**
 * The start-up rules without logic of their own: an id, a kind of fault, advice, a page and its
 * example.
 */
final class StartupRules {
  static final Rule TREE_EMPTY =
      new StartupRule(
          "queue-tree-empty",
          Kind.EMPTY_TREE,
          "List root's queues, such as 'default', and give them capacities",
          Doc.of("`capacity-scheduler.xml` lists no queue under root.")
              .why("The scheduler has no built-in queue, so the ResourceManager exits.")
              .symptom("Queue configuration missing child queue names for root")
              .fix("Manual: the queues are the operator's to name."),
          "3.4.3",
          "maximum-applications=10000");

  static final Rule CAPACITY_MALFORMED =
      new RepairingRule(
          "queue-capacity-malformed",
          Kind.MALFORMED_CAPACITY,
          "Write a percentage such as 50, a weight such as 1w (not as a maximum), or"
              + " [memory=4096,vcores=4]",
          Doc.of(
                  "A queue's capacity or maximum capacity is not in a form that the scheduler"
                      + " reads.")
              .why(
                  "The ResourceManager exits, often without naming the queue or the key. `50%`,"
                      + " `1W`, a weight with a space after it and a space before `[` all fail."
                      + " Queue Manager writes `null` as a maximum when the mode is switched before"
                      + " a partition has capacities.")
              .symptom(
                  "NumberFormatException: For input string: \"null\"",
                  "Acceptable values: [0, 10000]",
                  "valid capacity should in range of [0, 100]",
                  "has WEIGHT maximum capacity type")
              .fix(
                  "Safe where the text can mean only one thing: stray characters go, and a `null`"
                      + " maximum is removed, which gives the default of 100%. Otherwise manual.")
              .ticket("COMPX-5549"),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "root.default.maximum-capacity=null");

  static final Rule CAPACITY_UNSUPPORTED =
      new StartupRule(
          "queue-capacity-unsupported",
          Kind.UNSUPPORTED_CAPACITY,
          "Use percentages; 'queues convert --to percentage --hadoop 3.4.3' works them out",
          Doc.of("A capacity is in a mode that the cluster's Hadoop does not have.")
              .why(
                  "Absolute resources came with Hadoop 3.1; weights and vectors with 3.4, and"
                      + " weights with CDP 7.1.6. An older ResourceManager takes them for malformed"
                      + " numbers and exits.")
              .symptom("NumberFormatException: For input string: \"1w\"")
              .fix(
                  "Manual; `queues convert` rewrites the tree when told of a release that can read"
                      + " it."),
          "3.3.6",
          "root.queues=default",
          "root.default.capacity=1w");

  static final Rule CAPACITIES_NOT_100 =
      new StartupRule(
          "queue-capacities-not-100",
          Kind.SUM,
          "Choose percentages that total 100, under a parent that has a capacity there",
          Doc.of("The percentages of a queue's children do not total 100.")
              .why(
                  "They must, within 0.05 and on each label: three times 33.33 passes, and three"
                      + " times 33.3 does not. Under a parent without capacity they must total 0. A"
                      + " refresh is refused and the old queues run on, so the fault may show only"
                      + " at the next start.")
              .symptom("Illegal capacity sum of", "for children of queue")
              .fix("Manual: yarnmend never chooses shares."),
          "3.3.6",
          "root.queues=default,etl",
          "root.default.capacity=70",
          "root.etl.capacity=40");

  static final Rule CAPACITY_ABOVE_LIMIT =
      new StartupRule(
          "queue-capacity-above-limit",
          Kind.ABOVE_LIMIT,
          "Lower the one or raise the other",
          Doc.of(
                  "A queue's capacity is above its maximum, or children ask for more than their"
                      + " parent has.")
              .why(
                  "The scheduler refuses an absolute minimum above its maximum, an absolute maximum"
                      + " above the parent's, and absolute children that outgrow their parent."
                      + " Before Hadoop 3.4 it also refuses a percentage above its maximum.")
              .symptom(
                  "is greater than its max value",
                  "is greater than parents max value",
                  "is less than to its children",
                  "Illegal queue capacity setting")
              .fix("Manual: either side could give way."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=[memory=8192,vcores=8]",
          "root.default.maximum-capacity=[memory=4096,vcores=4]");

  static final Rule LABEL_INACCESSIBLE =
      new StartupRule(
          "queue-label-inaccessible",
          Kind.LABEL_ACCESS,
          "Add the label to accessible-node-labels, the parent's too, or stop using it here",
          Doc.of(
                  "A queue, its default label or its template uses a node label that it has no"
                      + " access to.")
              .why(
                  "A child's `accessible-node-labels` must lie within its parent's, and a leaf's"
                      + " default label within its own.")
              .symptom(
                  "Some labels of child queue is not a subset of parent queue",
                  "Parent's accessible queue is not ANY(*)",
                  "Invalid default label expression of",
                  "on configured leaf template on parent queue")
              .fix("Manual: who may use a partition is policy."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "root.default.accessible-node-labels=ssd",
          "root.default.default-node-label-expression=gpu");

  static final Rule STATE_INVALID =
      new RepairingRule(
          "queue-state-invalid",
          Kind.STATE,
          "Write RUNNING or STOPPED, and under a stopped parent only STOPPED or nothing",
          Doc.of("A queue's state is unknown, or is RUNNING under a STOPPED parent.")
              .why(
                  "The value is not trimmed, and DRAINING cannot be configured. A child without a"
                      + " state takes its parent's.")
              .symptom(
                  "No enum constant org.apache.hadoop.yarn.api.records.QueueState",
                  "We can only use RUNNING or STOPPED",
                  "cannot be STOPPED as the child queue")
              .fix("Safe for white space around the word; otherwise manual."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "root.default.state=ACTIVE");

  static final Rule ORDERING_POLICY_UNKNOWN =
      new RepairingRule(
          "queue-ordering-policy-unknown",
          Kind.ORDERING_POLICY,
          "Name one of those policies, or remove the property",
          Doc.of("A queue's `ordering-policy` is not one that its kind of queue has.")
              .why(
                  "Anything unknown is taken for a class name, `Fair` included. Leaves order"
                      + " applications (`fifo`, `fair`) and parents order queues (`utilization`,"
                      + " `priority-utilization`); a queue that creates children is a parent. A"
                      + " name with a dot is trusted to be a class.")
              .symptom(
                  "Unable to construct ordering policy for",
                  "Unable to construct queue ordering policy",
                  "ClassNotFoundException: Fair")
              .fix(
                  "Safe for the wrong case. Removing a leaf's policy from a parent is unsafe, since"
                      + " its leaves then keep their own."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "root.default.ordering-policy=Fair");

  static final Rule PROPERTY_INVALID =
      new RepairingRule(
          "queue-property-invalid",
          Kind.PROPERTY,
          "Correct the property, or remove it for its default",
          Doc.of("One of the scheduler's limits is not a number, or contradicts another.")
              .why(
                  "The scheduler reads them all at start: user limits and weights, application"
                      + " counts and lifetimes, priorities, the share for ApplicationMasters, and a"
                      + " queue's largest container, which must not be above the cluster's.")
              .symptom(
                  "Queue maximum allocation cannot be larger than the cluster setting",
                  "can't exceed maximum lifetime",
                  "the number of concurrent active users in",
                  "Only Leaf Queues can be reservable")
              .fix(
                  "Safe for a whole number written with `.0`. Otherwise manual, as is `10.000`,"
                      + " which may be ten thousand."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "root.default.maximum-allocation-mb=16384",
          "yarn.scheduler.maximum-allocation-mb=8192");

  static final Rule PLACEMENT_RULE_MALFORMED =
      new RepairingRule(
          "placement-rule-malformed",
          Kind.PLACEMENT_SYNTAX,
          "Correct the rule, or remove it",
          Doc.of("A queue mapping or JSON placement rule cannot be parsed.")
              .why(
                  "Every word is case-sensitive. Cloudera's documentation spells the fallbacks"
                      + " Skip, PlaceDefault and Reject, but the ResourceManager takes only `skip`,"
                      + " `placeDefault` and `reject`.")
              .symptom(
                  "IllegalArgumentException: PlaceDefault",
                  "Illegal queue mapping",
                  "unknown mapping prefix",
                  "Rule policy is undefined",
                  "Cannot match '*' for groups")
              .fix("Safe for a word in the wrong case, which alone is changed; otherwise manual."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=1w",
          "mapping-rule-format=json",
          "mapping-rule-json={\"rules\":[{\"type\":\"user\",\"matches\":\"*\",\"policy\":\"user\",\"fallbackResult\":\"PlaceDefault\"}]}");

  static final Rule PLACEMENT_TARGET_MISSING =
      new StartupRule(
          "placement-target-missing",
          Kind.PLACEMENT_TARGET,
          "Name a leaf that exists, or a parent that creates its children",
          Doc.of(
                  "A placement rule names a queue that neither exists nor can be created, or is not"
                      + " a leaf.")
              .why(
                  "The fixed part of every target is checked at start, so a mapping that outlives"
                      + " its queue stops the ResourceManager.")
              .symptom(
                  "mapping contains invalid or non-leaf queue",
                  "Path root '",
                  "but it is not a dynamic parent queue",
                  "No eligible parent found on path")
              .fix("Manual: where people's jobs go is policy."),
          "3.4.3",
          "root.queues=default",
          "root.default.capacity=100",
          "queue-mappings=g:analysts:reports");

  private StartupRules() {}
}
