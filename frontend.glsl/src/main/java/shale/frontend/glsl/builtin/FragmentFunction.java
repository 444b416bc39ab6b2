package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.ir.api.Stage;

/** The functions of fragment shaders: derivatives and interpolation. */
public enum FragmentFunction implements TabledFunction {
    DFDX("dFdx", Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVES).only(Stage.FRAGMENT)),
    DFDY("dFdy", Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVES).only(Stage.FRAGMENT)),
    FWIDTH("fwidth", Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVES).only(Stage.FRAGMENT)),
    DFDX_FINE(
            "dFdxFine",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    DFDY_FINE(
            "dFdyFine",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    FWIDTH_FINE(
            "fwidthFine",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    DFDX_COARSE(
            "dFdxCoarse",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    DFDY_COARSE(
            "dFdyCoarse",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    FWIDTH_COARSE(
            "fwidthCoarse",
            Form.of("T(T)", Form.SINGLES, Feature.DERIVATIVE_CONTROL).only(Stage.FRAGMENT)),
    INTERPOLATE_AT_CENTROID(
            "interpolateAtCentroid",
            Form.of("T(T)", Form.SINGLES, Feature.SAMPLE_INTERPOLATION).only(Stage.FRAGMENT)),
    INTERPOLATE_AT_SAMPLE(
            "interpolateAtSample",
            Form.of("T(T,int)", Form.SINGLES, Feature.SAMPLE_INTERPOLATION).only(Stage.FRAGMENT)),
    INTERPOLATE_AT_OFFSET(
            "interpolateAtOffset",
            Form.of("T(T,vec2)", Form.SINGLES, Feature.SAMPLE_INTERPOLATION).only(Stage.FRAGMENT)),
    HELPER_INVOCATION("helperInvocationEXT", Form.of("bool()", Feature.DEMOTE).only(Stage.FRAGMENT));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    FragmentFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    /** The derivative of a constant is zero. */
    @Override
    public boolean folds() {
        return compareTo(FWIDTH_COARSE) <= 0;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
