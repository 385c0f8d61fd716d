"""What `orta fit examples/iris.csv -k 3` does, as the leanest scikit-learn script. Its argument is that file."""

import sys

import numpy as np
from sklearn.cluster import KMeans

model = KMeans(3, random_state=0).fit(np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=range(4)))
print(model.inertia_, np.bincount(model.labels_), model.cluster_centers_, sep="\n")
