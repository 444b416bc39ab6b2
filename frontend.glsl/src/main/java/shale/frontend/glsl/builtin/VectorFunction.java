package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Scalar;

/** The geometric, matrix and relational functions. */
public enum VectorFunction implements TabledFunction {
    LENGTH("length", Form.of("S(T)", Form.FLOATS)),
    DISTANCE("distance", Form.of("S(T,T)", Form.FLOATS)),
    DOT("dot", Form.of("S(T,T)", Form.FLOATS)),
    CROSS("cross", Form.of("T(T,T)", Form.FLOATS).on(Form.Shapes.TRIPLES)),
    NORMALIZE("normalize", Form.of("T(T)", Form.FLOATS)),
    FACEFORWARD("faceforward", Form.of("T(T,T,T)", Form.FLOATS)),
    REFLECT("reflect", Form.of("T(T,T)", Form.FLOATS)),
    REFRACT("refract", Form.of("T(T,T,S)", Form.FLOATS)),
    CUBE_FACE_INDEX("cubeFaceIndexAMD", Form.of("float(vec3)", Feature.GCN)),
    CUBE_FACE_COORD("cubeFaceCoordAMD", Form.of("vec2(vec3)", Feature.GCN)),
    MATRIX_COMP_MULT("matrixCompMult", Form.of("T(T,T)", Form.FLOATS).on(Form.Shapes.MATRICES)),
    OUTER_PRODUCT(
            "outerProduct", Form.of("T(C,R)", Form.FLOATS, Feature.GLSL_120).on(Form.Shapes.MATRICES)),
    TRANSPOSE("transpose", Form.of("N(T)", Form.FLOATS, Feature.GLSL_120).on(Form.Shapes.MATRICES)),
    DETERMINANT("determinant", Form.of("S(T)", Form.FLOATS, Feature.GLSL_150).on(Form.Shapes.SQUARES)),
    INVERSE("inverse", Form.of("T(T)", Form.FLOATS, Feature.GLSL_140).on(Form.Shapes.SQUARES)),
    LESS_THAN("lessThan", Form.of("B(T,T)", Form.NUMBERS).vectors()),
    LESS_THAN_EQUAL("lessThanEqual", Form.of("B(T,T)", Form.NUMBERS).vectors()),
    GREATER_THAN("greaterThan", Form.of("B(T,T)", Form.NUMBERS).vectors()),
    GREATER_THAN_EQUAL("greaterThanEqual", Form.of("B(T,T)", Form.NUMBERS).vectors()),
    EQUAL("equal", Form.of("B(T,T)", Form.ANY).vectors()),
    NOT_EQUAL("notEqual", Form.of("B(T,T)", Form.ANY).vectors()),
    ANY("any", Form.of("S(T)", Scalar.BOOL).vectors()),
    ALL("all", Form.of("S(T)", Scalar.BOOL).vectors()),
    NOT("not", Form.of("T(T)", Scalar.BOOL).vectors());

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    VectorFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public boolean folds() {
        return true;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
