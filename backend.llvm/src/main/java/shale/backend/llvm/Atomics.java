package shale.backend.llvm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;

/** Translates atomics. LLVM has instructions for those through pointers, and intrinsics for buffers and images. */
final class Atomics {
    private final Body body;
    private final Terms terms;

    Atomics(Body body, Terms terms) {
        this.body = body;
        this.terms = terms;
    }

    private Term data(Intrinsic atomic) {
        if (atomic.bitSize() < Integer.SIZE) {
            throw atomic.error("amdgcn has no atomics on " + atomic.bitSize() + " bits");
        }
        return terms.integer(atomic, Role.DATA);
    }

    void throughPointer(Intrinsic atomic, Term pointer) {
        AtomicOp op = atomic.get(Attribute.ATOMIC, AtomicOp.class);
        Term data = op == AtomicOp.FLOAT_ADD ? body.asFloat(data(atomic)) : data(atomic);
        String order = " syncscope(\"agent-one-as\") monotonic";
        if (op == AtomicOp.COMPARE_EXCHANGE) {
            Term expected = terms.integer(atomic, Role.EXPECTED);
            Term pair = body.value(
                    data.type(), "cmpxchg " + pointer + ", " + expected + ", " + data + order + " monotonic");
            terms.define(
                    atomic, body.value(data.type(), "extractvalue { " + data.type() + ", i1 } " + pair.text() + ", 0"));
            return;
        }
        String name = switch (op) {
            case SIGNED_MIN -> "min";
            case SIGNED_MAX -> "max";
            case EXCHANGE -> "xchg";
            default -> name(op);
        };
        terms.define(atomic, body.value(data.type(), "atomicrmw " + name + " " + pointer + ", " + data + order));
    }

    private static String name(AtomicOp op) {
        return switch (op) {
            case ADD, AND, OR, XOR -> op.name().toLowerCase(Locale.ROOT);
            case SIGNED_MIN -> "smin";
            case SIGNED_MAX -> "smax";
            case UNSIGNED_MIN -> "umin";
            case UNSIGNED_MAX -> "umax";
            case FLOAT_ADD -> "fadd";
            case EXCHANGE -> "swap";
            case COMPARE_EXCHANGE -> "cmpswap";
        };
    }

    /**
     * Calls an intrinsic whose name is the family, the operation and the ending.
     *
     * @param place the arguments after the data
     */
    void throughIntrinsic(Intrinsic atomic, String family, String ending, List<Term> place) {
        AtomicOp op = atomic.get(Attribute.ATOMIC, AtomicOp.class);
        Term data = data(atomic);
        BiFunction<AtomicOp, List<Term>, Term> call = (operation, values) -> {
            List<Term> arguments = new ArrayList<>(values);
            arguments.addAll(place);
            return body.call(data.type(), "", family + ".atomic." + name(operation) + ending, arguments);
        };
        terms.define(
                atomic,
                switch (op) {
                    case FLOAT_ADD ->
                        addByExchange(atomic, data, values -> call.apply(AtomicOp.COMPARE_EXCHANGE, values));
                    case COMPARE_EXCHANGE -> call.apply(op, List.of(data, terms.integer(atomic, Role.EXPECTED)));
                    default -> call.apply(op, List.of(data));
                });
    }

    /** These chips add no floats in buffers. The loop guesses zero, and then whatever each failed exchange found. */
    private Term addByExchange(Intrinsic atomic, Term data, Function<List<Term>, Term> exchange) {
        Map<String, Term> guesses = new LinkedHashMap<>(Map.of(body.label(), Term.integer(0, atomic.bitSize())));
        String retry = body.newLabel("retry");
        String done = body.newLabel("added");
        body.jump(retry);
        StringBuilder head = body.begin(retry);
        Term guess = body.newName(data.type());
        Term sum = body.asInteger(body.binary("fadd", body.asFloat(guess), data));
        Term found = exchange.apply(List.of(sum, guess));
        body.branch(body.compare("icmp ne", found, guess), retry, done);
        guesses.put(retry, found);
        body.phi(head, guess, guesses);
        body.begin(done);
        return found;
    }
}
