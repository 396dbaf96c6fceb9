import numpy as np
import pytest
from skbio import DistanceMatrix
from skbio.stats.ordination import pcoa

from twoway.errors import TwowayError
from twoway.importing.matrices import read_coordinates, read_distances

MATRIX = DistanceMatrix([[0, 0.1, 0.25], [0.1, 0, 0.3], [0.25, 0.3, 0]], ["1", "b-2", "c"])
SAME = {
    "square": "\t1\tb-2\tc\n1\t0\t0.1\t0.25\nb-2\t0.1\t0\t0.3\nc\t0.25\t0.3\t0\n",
    "R's headings": '"X1" "b.2" "c"\n"1" 0 0.1 0.25\n"b-2" 0.1 0 0.3\n"c" 0.25 0.3 0\n',
    "rows in another order": ",1,b-2,c\nc,0.25,0.3,0\n1,0,0.1,0.25\nb-2,0.1,0,0.3\n",
    "triangle with decimal commas": ";1;b-2;c\n1;;;\nb-2;0,1;;\nc;0,25;0,3;\n",
    "padded phylip": "    3\n1         \nb-2       0.1\nc         0.25 0.3\n",
    "pairs": "b-2 1 0.1\nc 1 0.25\nc b-2 0.3\n",
    "pairs with a header": "from,to,distance\nb-2,1,0.1\nc,1,0.25\nc,b-2,0.3\n",
}
REFUSED = {
    "between 'a' and 'c' is missing": "b a 0.1\nc b 0.3\n",
    "two different values": ",a,b\na,0,0.1\nb,0.2,0\n",
    "is negative": ",a,b\na,0,-1\nb,-1,0\n",
    "not similarities": ",a,b\na,1,0.5\nb,0.5,1\n",
    "cut short": "3\na\nb\t0.1\n",
    "line 3: 'x' is not a distance": "2\na\nb\tx\n",
    "'a' appears twice": "2\na\na\t0.1\n",
    "has no column": "sample,w,x,y,z\nA,1,2,3,4\n",
    "which is the limit": "900000\na\n",
}


@pytest.mark.parametrize("form", SAME)
def test_the_layout_does_not_change_the_distances(tmp_path, form):
    (tmp_path / "d.txt").write_text(SAME[form])
    assert DistanceMatrix(**vars(read_distances(tmp_path / "d.txt"))) == MATRIX


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_not_a_whole_distance_matrix_is_refused(tmp_path, message):
    (tmp_path / "d.txt").write_text(REFUSED[message])
    with pytest.raises(TwowayError, match=message):
        read_distances(tmp_path / "d.txt")


def test_scikit_bios_files_are_read(tmp_path):
    ordination = pcoa(MATRIX)
    MATRIX.write(tmp_path / "d.txt")
    ordination.write(tmp_path / "o.txt")
    assert DistanceMatrix(**vars(read_distances(tmp_path / "d.txt"))) == MATRIX
    coordinates = read_coordinates(tmp_path / "o.txt")
    assert tuple(coordinates.index) == MATRIX.ids
    assert np.allclose(coordinates, ordination.samples)


def test_coordinates_keep_their_signs_and_lose_their_text(tmp_path):
    (tmp_path / "x.axes").write_text(
        "group\taxis1\taxis2\tsite\n01\t-0.5\t0\tgut\n1\t2\t1e-3\tskin\n"
    )
    assert read_coordinates(tmp_path / "x.axes").to_dict("index") == {
        "01": {"axis1": -0.5, "axis2": 0},
        "1": {"axis1": 2, "axis2": 0.001},
    }
