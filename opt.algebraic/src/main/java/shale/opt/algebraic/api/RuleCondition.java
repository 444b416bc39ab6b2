package shale.opt.algebraic.api;

import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;
import shale.ir.api.Value;
import shale.ir.api.service.Target;

/** A test that a rule can make after {@code if}. A plug-in adds one by registering it as a service. */
@ConsumerType
public interface RuleCondition {
    /** The name in rules. A plug-in's has a namespace, as in {@code acme.is_small}. */
    String conditionName();

    /** How many arguments it takes. They all have one size. */
    default int arity() {
        return 1;
    }

    /**
     * Whether this says something of the arguments' values. If so, wherever it holds for a value it must hold for every
     * constant that the value could equal, since the checker asks about constants. If not, as for a question about uses
     * or the target, the checker requires the rule to be sound whatever the answer.
     */
    default boolean isAboutValues() {
        return true;
    }

    boolean holds(Query query);

    /** One use of a condition. It is valid only during the call. */
    @ProviderType
    interface Query {
        /** An argument. A constant is scalar: for a vector, the condition is asked about each component in turn. */
        Value argument(int index);

        Target target();
    }
}
