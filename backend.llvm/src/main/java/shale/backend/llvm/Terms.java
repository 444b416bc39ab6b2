package shale.backend.llvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Value;

/** The terms of each IR value's components. Each has the type that made it, and is viewed as another where it is used. */
final class Terms {
    private final Body body;
    private final Map<Value, List<Term>> defined = new HashMap<>();

    Terms(Body body) {
        this.body = body;
    }

    /** What is undefined reads as zero, since LLVM would let it spread. */
    List<Term> components(Value value) {
        List<Term> known = defined.get(value);
        if (known != null) {
            return known;
        }
        List<Term> components = new ArrayList<>();
        for (int i = 0; i < value.width(); i++) {
            components.add(Term.integer(value instanceof Constant constant ? constant.bits(i) : 0, value.bitSize()));
        }
        return components;
    }

    Term of(Value value) {
        return components(value).get(0);
    }

    Term integer(Intrinsic intrinsic, Role role) {
        return body.asInteger(of(intrinsic.operand(role)));
    }

    /** A boolean of any size as an {@code i1}. */
    Term condition(Value value) {
        return body.resize(of(value), 1, false);
    }

    void define(Value value, List<Term> components) {
        defined.put(value, components);
    }

    void define(Value value, Term scalar) {
        define(value, List.of(scalar));
    }

    void defineCondition(Value value, Term condition) {
        define(value, body.resize(condition, value.bitSize(), true));
    }
}
